PRAGMA application_id = 1129269582;
PRAGMA user_version = 6;
BEGIN TRANSACTION;
CREATE TABLE dailies (
            date TEXT PRIMARY KEY,
            code TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL
        , identity TEXT);
CREATE TABLE deleted_games (
            identity TEXT NOT NULL,
            score INTEGER NOT NULL,
            PRIMARY KEY (identity, score)
        );
CREATE TABLE flags (name TEXT PRIMARY KEY);
CREATE TABLE games (
            identity TEXT NOT NULL,
            score INTEGER NOT NULL,
            ended_at TEXT NOT NULL,
            rules_version INTEGER NOT NULL,
            rules TEXT NOT NULL,
            seed TEXT,
            title TEXT,
            assists TEXT,
            game TEXT NOT NULL,
            PRIMARY KEY (identity, score)
        );
CREATE TABLE profiles (name TEXT PRIMARY KEY, team TEXT, shuffles_spent INTEGER NOT NULL);
CREATE TABLE puzzle_log (
            made_at TEXT NOT NULL,
            identity TEXT PRIMARY KEY,
            puzzle INTEGER NOT NULL,
            day TEXT,
            kind TEXT NOT NULL,
            score INTEGER NOT NULL
        );
INSERT INTO "puzzle_log" VALUES('2026-12-29T06:09:50.891948+00:00','7319e77805124d2383cec155bbb5806d',1,NULL,'miss',0);
INSERT INTO "puzzle_log" VALUES('2026-12-29T06:09:50.893401+00:00','292e85d935b949e0918bb62ef65a1942',1,NULL,'hint',0);
INSERT INTO "puzzle_log" VALUES('2026-12-29T06:09:50.899149+00:00','1934134563584be79c285de6ef0b4673',1,NULL,'solve',1700);
INSERT INTO "puzzle_log" VALUES('2026-12-29T06:09:50.987142+00:00','684d8d1cdffc440ca57ece2c292d48b5',367,'2027-01-01','solve',5300);
CREATE TABLE runs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            profile TEXT NOT NULL,
            run TEXT NOT NULL,
            city TEXT,
            stage INTEGER,
            record TEXT NOT NULL
        );
CREATE TABLE scores (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            rules_version INTEGER NOT NULL,
            rules TEXT NOT NULL,
            seed TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            played_at TEXT NOT NULL
        );
CREATE TABLE wins (
            id INTEGER PRIMARY KEY,
            profile TEXT NOT NULL,
            run TEXT NOT NULL,
            city TEXT,
            stage INTEGER,
            stars INTEGER NOT NULL,
            moves INTEGER NOT NULL,
            score INTEGER NOT NULL,
            emblems TEXT NOT NULL,
            magnet TEXT,
            shuffles INTEGER NOT NULL,
            won_at TEXT NOT NULL,
            UNIQUE (profile, run)
        );
CREATE INDEX games_by_time ON games (ended_at);
CREATE INDEX games_by_rules ON games (rules, ended_at);
DELETE FROM "sqlite_sequence";
COMMIT;
