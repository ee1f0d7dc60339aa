PRAGMA application_id = 1129269582;
PRAGMA user_version = 5;
BEGIN TRANSACTION;
CREATE TABLE dailies (
            date TEXT PRIMARY KEY,
            code TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL
        , identity TEXT);
INSERT INTO "dailies" VALUES('2027-01-01','RUSH-G1-104-AEDQOP7YAAAAAAAAAACQKCTEAQAABCMWRX6AOAIQIRQWS3DZEAZDAMRXFUYDCLJQGEAQPZU5RYQECZDBAAAABYPB4HQ6DYPB4EGG5HLU',300,1,'fa581252d53f493193dc465583bd56a6');
CREATE TABLE deleted_games (
            identity TEXT NOT NULL,
            score INTEGER NOT NULL,
            PRIMARY KEY (identity, score)
        );
INSERT INTO "deleted_games" VALUES('b6a7701dcb3148338e27cd71a6610020',900);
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
INSERT INTO "games" VALUES('fa581252d53f493193dc465583bd56a6',300,'2026-12-29T05:49:09.878002+00:00',1,'{"dealBatchMultiplier": 1.5, "levelUpFrequency": 5, "mergeThreshold": 7, "moveLimit": 4, "scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}','2139310857','Daily 2027-01-01','','RUSH-G1-104-AEDQOP7YAAAAAAAAAACQKCTEAQAABCMWRX6AOAIQIRQWS3DZEAZDAMRXFUYDCLJQGEAQPZU5RYQECZDBAAAABYPB4HQ6DYPB4EGG5HLU');
CREATE TABLE profiles (name TEXT PRIMARY KEY, team TEXT, shuffles_spent INTEGER NOT NULL);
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
INSERT INTO "scores" VALUES(2,1,'{"dealBatchMultiplier": 1.5, "levelUpFrequency": 5, "mergeThreshold": 7, "moveLimit": 4, "scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}','2139310857',300,1,'2026-12-29T05:49:09+00:00');
INSERT INTO "scores" VALUES(4,1,'{"dealBatchMultiplier": 1.5, "levelUpFrequency": 5, "mergeThreshold": 7, "moveLimit": 4, "scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}','1',900,1,'2026-12-29T05:49:10+00:00');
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
INSERT INTO "sqlite_sequence" VALUES('scores',4);
COMMIT;
