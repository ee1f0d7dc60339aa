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
INSERT INTO "games" VALUES('480cd2543e1b4322953285c28c0fea86',94900,'2026-12-30T06:26:05.485502+00:00',1,'{"chainBonus": 3, "chainRefund": true, "coinsMinted": 3, "dealBatchMultiplier": 1.5, "dealLimit": 12, "levelUpFrequency": 5, "mergeThreshold": 5, "moveLimit": 4, "sameTierOnly": true, "savedMoves": 2, "scoreMultiplier": 100, "showNextDeal": true, "slotCapacity": 10, "startingSlots": 5, "tierCount": 4}','7','Week 4','','RUSH-G2-178-AECAKP7YAAAAAAAAAACQKCTEAQGAADABAMBAGBABAUAQMAQHAEDQCBSXMVSWWIBUAED6NHMOEBAWIYIAAAAB5YJBHUCOCIRBCEA6CHRBALQRGLJTELQSGA24HTQYWYYEQ7QSO5DJOTQQPANPV3QQ3EVDG7QTDEKUSLQUHETBULQSDEGJCY');
CREATE TABLE profiles (name TEXT PRIMARY KEY, team TEXT, shuffles_spent INTEGER NOT NULL);
CREATE TABLE puzzle_log (
            made_at TEXT NOT NULL,
            identity TEXT PRIMARY KEY,
            puzzle INTEGER NOT NULL,
            day TEXT,
            kind TEXT NOT NULL,
            score INTEGER NOT NULL
        );
INSERT INTO "puzzle_log" VALUES('2026-12-30T06:26:05.669095+00:00','6ee4308ff51541e89190f66a7fa2264b',1,NULL,'solve',1700);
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
INSERT INTO "scores" VALUES(7,-1,'{"chainBonus": 3, "chainRefund": true, "coinsMinted": 3, "dealBatchMultiplier": 1.5, "dealLimit": 12, "levelUpFrequency": 5, "mergeThreshold": 5, "moveLimit": 4, "sameTierOnly": true, "savedMoves": 2, "scoreMultiplier": 100, "showNextDeal": true, "slotCapacity": 10, "startingSlots": 5, "tierCount": 4}','7',94900,1,'2026-12-30T06:26:05+00:00');
INSERT INTO "scores" VALUES(8,-1,'{"chainBonus": 3, "chainRefund": true, "coinsMinted": 3, "dealBatchMultiplier": 1.5, "dealLimit": 12, "levelUpFrequency": 5, "mergeThreshold": 5, "moveLimit": 4, "sameTierOnly": true, "savedMoves": 2, "scoreMultiplier": 100, "showNextDeal": true, "slotCapacity": 10, "startingSlots": 5, "tierCount": 4}','7',5500,0,'2026-12-30T06:26:05+00:00');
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
INSERT INTO "sqlite_sequence" VALUES('scores',8);
COMMIT;
