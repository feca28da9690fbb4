-- A migration never changes once it is released: its checksum is in every database.

CREATE TABLE players (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    rating BIGINT NOT NULL,
    created BIGINT NOT NULL,
    games BIGINT NOT NULL DEFAULT 0,
    wins BIGINT NOT NULL DEFAULT 0,
    landlord_games BIGINT NOT NULL DEFAULT 0,
    landlord_wins BIGINT NOT NULL DEFAULT 0,
    score BIGINT NOT NULL DEFAULT 0,
    bombs BIGINT NOT NULL DEFAULT 0,
    springs BIGINT NOT NULL DEFAULT 0,
    streak BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX leaderboard ON players (rating DESC, id) WHERE games > 0;

-- One for each device. Only the SHA-256 of a token is kept.
CREATE TABLE tokens (
    hash TEXT PRIMARY KEY,
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    created BIGINT NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player);

CREATE TABLE transfers (
    player TEXT PRIMARY KEY REFERENCES players (id) ON DELETE CASCADE,
    hash TEXT NOT NULL UNIQUE,
    expires BIGINT NOT NULL
);

-- The open rooms. A state is JSON, with the record of the hand in play.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    state TEXT NOT NULL
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    finished BIGINT NOT NULL,
    public BOOLEAN NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);

-- Who played which game, in the order that a history lists them.
CREATE TABLE appearances (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    finished BIGINT NOT NULL,
    game TEXT NOT NULL REFERENCES games (id),
    seat BIGINT NOT NULL,
    PRIMARY KEY (player, finished, game)
);
