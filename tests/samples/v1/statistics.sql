PRAGMA application_id = 1129269582;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE flags (name TEXT PRIMARY KEY);
INSERT INTO "flags" VALUES('tutorial_offered');
CREATE TABLE scores (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            rules_version INTEGER NOT NULL,
            rules TEXT NOT NULL,
            seed TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL,
            played_at TEXT NOT NULL
        );
INSERT INTO "scores" VALUES(1,1,'{"dealBatchMultiplier": 1.0, "levelUpFrequency": 5, "mergeThreshold": 10, "scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}','7',1000,0,'2026-12-25T19:14:53+00:00');
INSERT INTO "scores" VALUES(2,1,'{"dealBatchMultiplier": 1.0, "levelUpFrequency": 5, "mergeThreshold": 10, "scoreMultiplier": 100, "slotCapacity": 10, "startingSlots": 5, "tierCount": 7}','18446744073709551615',2700,0,'2026-12-25T19:14:53+00:00');
INSERT INTO "scores" VALUES(3,1,'{"dealBatchMultiplier": 1.25, "levelUpFrequency": 3, "mergeThreshold": 8, "scoreMultiplier": 150, "slotCapacity": 12, "startingSlots": 4, "tierCount": 6}','7',5700,0,'2026-12-25T19:14:53+00:00');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('scores',3);
COMMIT;
