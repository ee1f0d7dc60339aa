PRAGMA application_id = 1129269582;
PRAGMA user_version = 4;
BEGIN TRANSACTION;
CREATE TABLE dailies (
            date TEXT PRIMARY KEY,
            code TEXT NOT NULL,
            score INTEGER NOT NULL,
            finished INTEGER NOT NULL
        );
CREATE TABLE flags (name TEXT PRIMARY KEY);
CREATE TABLE profiles (name TEXT PRIMARY KEY, team TEXT, shuffles_spent INTEGER NOT NULL);
INSERT INTO "profiles" VALUES('李 Ada','kyoto',2);
CREATE TABLE runs (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            profile TEXT NOT NULL,
            run TEXT NOT NULL,
            city TEXT,
            stage INTEGER,
            record TEXT NOT NULL
        );
INSERT INTO "runs" VALUES(1,'李 Ada','f5ed7d8559d01a2413bc57a9','beijing',1,'{
  "format": "coinrush-game",
  "version": 2,
  "rules": 1,
  "seed": "10",
  "slots": null,
  "config": {"tierColors": ["#F3D758", "#E33F1C", "#13968C", "#A0E0FF", "#2C42AE", "#FFA0A5", "#772E45"], "tierCount": 7, "mergeThreshold": 5, "dealBatchMultiplier": 1.0, "levelUpFrequency": 3, "startingSlots": 5, "slotCapacity": 10, "scoreMultiplier": 100},
  "assists": ["hint", "shuffle"],
  "actions": [["deal"],["shuffle"]],
  "undone": []
}
');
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
INSERT INTO "wins" VALUES(1,'李 Ada','6eab61f469b9605aa74525d5','beijing',0,3,7,1100,'["beijing/tanghulu", "beijing/jiaozi", "beijing/hotpot"]',NULL,0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(2,'李 Ada','9b59a23261cf33b82042413a','beijing',1,3,17,4200,'["beijing/tanghulu", "beijing/jiaozi", "beijing/hotpot", "beijing/red-lantern", "beijing/opera-mask"]',NULL,0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(3,'李 Ada','da8c1af00a394cb630678c50','beijing',2,3,43,18300,'["beijing/tanghulu", "beijing/jiaozi", "beijing/hotpot", "beijing/red-lantern", "beijing/opera-mask", "beijing/great-wall", "beijing/temple-of-heaven"]',NULL,0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(4,'李 Ada','91309522c38edc8322eef182','kyoto',0,3,20,2600,'["kyoto/dango", "kyoto/matcha", "kyoto/folding-fan", "kyoto/maple-leaf"]',NULL,0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(5,'李 Ada','4aedaa8326131ede29fa4a79','kyoto',1,3,34,6600,'["kyoto/dango", "kyoto/matcha", "kyoto/folding-fan", "kyoto/maple-leaf", "kyoto/fushimi-torii"]',NULL,0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(6,'李 Ada','1cbdac26d78ed736a2274fab','kyoto',2,3,56,15100,'["kyoto/dango", "kyoto/matcha", "kyoto/folding-fan", "kyoto/maple-leaf", "kyoto/fushimi-torii", "kyoto/yasaka-pagoda", "kyoto/golden-pavilion"]',NULL,0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(7,'李 Ada','b1798fc659b1aa627f8807cd',NULL,NULL,3,57,19100,'["beijing/tanghulu", "istanbul/turkish-tea", "kyoto/folding-fan", "beijing/red-lantern", "istanbul/red-tram", "kyoto/yasaka-pagoda"]','istanbul/turkish-delight',0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(8,'李 Ada','fb553b751d58840f1a9b1fb0',NULL,NULL,3,57,19100,'["beijing/tanghulu", "istanbul/turkish-tea", "kyoto/folding-fan", "beijing/red-lantern", "istanbul/red-tram", "kyoto/yasaka-pagoda"]','istanbul/bosphorus-ferry',0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(9,'李 Ada','615ae4d2dbee810b6a3d8280',NULL,NULL,3,57,19100,'["beijing/tanghulu", "istanbul/turkish-tea", "kyoto/folding-fan", "beijing/red-lantern", "istanbul/red-tram", "kyoto/yasaka-pagoda"]','istanbul/maidens-tower',0,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(10,'李 Ada','ea90fac2f045d32329b05283',NULL,NULL,3,57,19100,'["beijing/tanghulu", "istanbul/turkish-tea", "kyoto/folding-fan", "beijing/red-lantern", "istanbul/red-tram", "kyoto/yasaka-pagoda"]','beijing/swallow-kite',1,'2026-12-25T20:44:40+00:00');
INSERT INTO "wins" VALUES(11,'李 Ada','d1830600d26745c4b729b50f',NULL,NULL,3,57,19100,'["beijing/tanghulu", "istanbul/turkish-tea", "kyoto/folding-fan", "beijing/red-lantern", "istanbul/red-tram", "kyoto/yasaka-pagoda"]','istanbul/maidens-tower',1,'2026-12-25T20:44:40+00:00');
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',1);
COMMIT;
