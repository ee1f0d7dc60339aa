PRAGMA application_id = 1129269582;
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE dailies (
            date TEXT PRIMARY KEY,
            code TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL
        );
INSERT INTO "dailies" VALUES('2027-01-01','RUSH-G1-276-AEDQOP7YAAAAAAAAAACQKCTEAQAABCMWRX6AOAIQIRQWS3DZEAZDAMRXFUYDCLJQGEAQPZU5RYQECZDBAAAAAAZ4GE6OCAZC4ERBGLPBF47AIAXBEERC6MPBCM6TCHXBCIPCCMPBAMJDGP7BDZOTYIXBJMKDEA7BAEZRIQPBAQAVEMXBB4BT2P7BEMXRKLXBBAIU2IPBIY4FYUPBJCAXKQ7BO2TVOSHBDCLU4NXBKLIYYRPBT6YW2R7BHBLBUMXBSQES2IPBMPQ6CU6OXGJQ',23300,1);
INSERT INTO "dailies" VALUES('2027-01-02','RUSH-G1-96-AEDQOP7YAAAAAAAAAACQKCTEAQAABWXNQPGQWAIQIRQWS3DZEAZDAMRXFUYDCLJQGIAAAAAAF7QSCAQ74EAQEDYR4HEJAHDE',700,0);
CREATE TABLE flags (name TEXT PRIMARY KEY);
CREATE TABLE profiles (name TEXT PRIMARY KEY, team TEXT, shuffles_spent INTEGER NOT NULL);
CREATE TABLE scores (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            rules_version INTEGER NOT NULL,
            rules TEXT NOT NULL,
            seed TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            played_at TEXT NOT NULL
        );
INSERT INTO "scores" VALUES(1,1,'{"dealBatchMultiplier": 1.5, "levelUpFrequency": 5, "mergeThreshold": 7, "moveLimit": 4, "scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}','2139310857',23300,1,'2026-12-26T11:25:09+00:00');
INSERT INTO "scores" VALUES(2,1,'{"dealBatchMultiplier": 1.5, "levelUpFrequency": 5, "mergeThreshold": 7, "moveLimit": 4, "scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}','3114333914',700,0,'2026-12-26T11:25:09+00:00');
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
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('scores',2);
COMMIT;
