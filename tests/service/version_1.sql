-- A database of version 1, which every later release must open. Never edit it.
BEGIN TRANSACTION;
CREATE TABLE kingsafe_challenges (
	id TEXT NOT NULL,
	created DOUBLE NOT NULL,
	expires DOUBLE NOT NULL,
	kind TEXT NOT NULL,
	status TEXT NOT NULL,
	owner TEXT NOT NULL,
	challenger TEXT,
	invited TEXT,
	variant TEXT NOT NULL,
	fen TEXT,
	clock TEXT,
	color TEXT,
	final_color TEXT NOT NULL,
	reason TEXT,
	PRIMARY KEY (id)
);
CREATE TABLE kingsafe_events (
	number INTEGER NOT NULL,
	game BIGINT NOT NULL,
	seq INTEGER NOT NULL,
	at DOUBLE NOT NULL,
	kind TEXT NOT NULL,
	color TEXT,
	text TEXT,
	clock DOUBLE,
	PRIMARY KEY (number),
	CONSTRAINT kingsafe_events_game_seq UNIQUE (game, seq),
	FOREIGN KEY(game) REFERENCES kingsafe_games (number)
);
INSERT INTO "kingsafe_events" VALUES(1,1,1,1000.0,'moved','w','f2f3',NULL);
INSERT INTO "kingsafe_events" VALUES(2,1,2,1000.0,'moved','b','e7e5',NULL);
INSERT INTO "kingsafe_events" VALUES(3,1,3,1000.0,'moved','w','g2g4',NULL);
INSERT INTO "kingsafe_events" VALUES(4,1,4,1000.0,'moved','b','d8h4',NULL);
INSERT INTO "kingsafe_events" VALUES(5,1,5,1000.0,'ended','b','checkmate',NULL);
INSERT INTO "kingsafe_events" VALUES(6,2,1,1005.0,'moved','w','j2j4',297.0);
INSERT INTO "kingsafe_events" VALUES(7,2,2,1007.0,'moved','b','e7e5',300.0);
INSERT INTO "kingsafe_events" VALUES(8,2,3,1007.0,'takeback_offered','b',NULL,NULL);
INSERT INTO "kingsafe_events" VALUES(9,2,4,1007.0,'takeback_declined','w',NULL,NULL);
INSERT INTO "kingsafe_events" VALUES(10,2,5,1007.0,'undone','b',NULL,NULL);
INSERT INTO "kingsafe_events" VALUES(11,2,6,1007.0,'draw_offered','b',NULL,NULL);
INSERT INTO "kingsafe_events" VALUES(12,2,7,1007.0,'draw_declined','w',NULL,NULL);
INSERT INTO "kingsafe_events" VALUES(13,2,8,1007.0,'draw_offered','w',NULL,NULL);
INSERT INTO "kingsafe_events" VALUES(14,2,9,1007.0,'said','b','all',NULL);
INSERT INTO "kingsafe_events" VALUES(15,2,10,1007.0,'whispered','w','hello',NULL);
CREATE TABLE kingsafe_games (
	number INTEGER NOT NULL,
	id TEXT NOT NULL,
	created DOUBLE NOT NULL,
	white TEXT NOT NULL,
	black TEXT NOT NULL,
	terms TEXT NOT NULL,
	runs_by_itself BOOLEAN NOT NULL,
	result TEXT,
	termination TEXT,
	PRIMARY KEY (number),
	UNIQUE (id)
);
INSERT INTO "kingsafe_games" VALUES(1,'mated',1000.0,'Zoë','Bob','{"variant": {"name": "chess", "description": "Standard chess.", "start": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "pieces": {}, "piece_names": {}, "promotions": "QRBN", "promotion_ranks": 1, "promotion_limits": {}, "double_step_rank": 2, "castling_king_files": {"kingside": "g", "queenside": "c"}, "castling_rook_files": {"kingside": "h", "queenside": "a"}, "chess960": false}, "fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", "clock": null, "black_clock": null, "starts_after_first_moves": false, "first_move_seconds": null, "rules": "fide", "white_bot": null, "black_bot": null}',0,'0-1','checkmate');
INSERT INTO "kingsafe_games" VALUES(2,'running',1000.0,'Zoë','Bob','{"variant": {"name": "capablanca", "description": "10x8, with an archbishop and a chancellor.", "start": "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1", "pieces": {"A": "BN", "C": "RN"}, "piece_names": {"A": "archbishop", "C": "chancellor"}, "promotions": "ACQRBN", "promotion_ranks": 1, "promotion_limits": {}, "double_step_rank": 2, "castling_king_files": {"kingside": "i", "queenside": "c"}, "castling_rook_files": {"kingside": "j", "queenside": "a"}, "chess960": false}, "fen": "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1", "clock": "300+2", "black_clock": null, "starts_after_first_moves": false, "first_move_seconds": null, "rules": "fide", "white_bot": null, "black_bot": null}',1,NULL,NULL);
CREATE TABLE kingsafe_heartbeat (
	id INTEGER NOT NULL,
	at DOUBLE,
	PRIMARY KEY (id)
);
INSERT INTO "kingsafe_heartbeat" VALUES(1,1022.0);
CREATE TABLE kingsafe_outages (
	number INTEGER NOT NULL,
	ended DOUBLE NOT NULL,
	began DOUBLE NOT NULL,
	is_presumed BOOLEAN NOT NULL,
	PRIMARY KEY (number)
);
CREATE TABLE kingsafe_presence (
	subject TEXT NOT NULL,
	worker TEXT NOT NULL,
	left_at DOUBLE,
	PRIMARY KEY (subject, worker)
);
CREATE TABLE kingsafe_tokens (
	hash TEXT NOT NULL,
	user_id TEXT NOT NULL,
	created DOUBLE NOT NULL,
	PRIMARY KEY (hash),
	FOREIGN KEY(user_id) REFERENCES kingsafe_users (id)
);
INSERT INTO "kingsafe_tokens" VALUES('5e28527f6e7073f1d0d7f8a61911bd42a229e95b50571b24f776db859ae4f055','ann',1.79820125559137582779e+09);
CREATE TABLE kingsafe_users (
	id TEXT NOT NULL,
	name TEXT NOT NULL,
	is_bot BOOLEAN NOT NULL,
	created DOUBLE NOT NULL,
	PRIMARY KEY (id)
);
INSERT INTO "kingsafe_users" VALUES('ann','Ann',0,1.79820125559050583837e+09);
CREATE TABLE kingsafe_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT kingsafe_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "kingsafe_version" VALUES('1');
CREATE TABLE kingsafe_workers (
	id TEXT NOT NULL,
	seen DOUBLE NOT NULL,
	PRIMARY KEY (id)
);
CREATE INDEX kingsafe_games_white ON kingsafe_games (white, number);
CREATE INDEX kingsafe_games_black ON kingsafe_games (black, number);
CREATE INDEX kingsafe_running_white ON kingsafe_games (white, number) WHERE result IS NULL;
CREATE INDEX kingsafe_running_black ON kingsafe_games (black, number) WHERE result IS NULL;
CREATE INDEX kingsafe_tended ON kingsafe_games (number) WHERE result IS NULL AND runs_by_itself;
CREATE INDEX ix_kingsafe_outages_ended ON kingsafe_outages (ended);
CREATE INDEX ix_kingsafe_tokens_user_id ON kingsafe_tokens (user_id);
CREATE INDEX ix_kingsafe_challenges_expires ON kingsafe_challenges (expires);
CREATE INDEX ix_kingsafe_challenges_invited ON kingsafe_challenges (invited);
CREATE INDEX ix_kingsafe_challenges_challenger ON kingsafe_challenges (challenger);
CREATE INDEX ix_kingsafe_challenges_owner ON kingsafe_challenges (owner);
CREATE INDEX ix_kingsafe_presence_worker ON kingsafe_presence (worker);
COMMIT;
