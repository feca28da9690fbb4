-- For SQLite and PostgreSQL alike. Times are milliseconds since 1970, and a flag is 0 or 1.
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

-- A row is a running server's lease on its rooms. The others reach it at `address`, with `secret`.
CREATE TABLE servers (
    id TEXT PRIMARY KEY,
    address TEXT NOT NULL,
    secret TEXT NOT NULL,
    expires BIGINT NOT NULL
);

-- The open rooms. A state is JSON, with the record of the hand in play. The epoch rises whenever a
-- server takes the room, and every write names the epoch that it expects.
CREATE TABLE rooms (
    code TEXT PRIMARY KEY,
    created BIGINT NOT NULL,
    owner TEXT REFERENCES servers (id) ON DELETE SET NULL,
    epoch BIGINT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX rooms_by_owner ON rooms (owner);

-- The ids of players and the codes of rooms that were just deleted, until every server has seen them.
CREATE TABLE removals (
    id TEXT PRIMARY KEY
);

CREATE TABLE games (
    id TEXT PRIMARY KEY,
    finished BIGINT NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);

-- Who played which game, in the order that a history lists them.
CREATE TABLE appearances (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    finished BIGINT NOT NULL,
    game TEXT NOT NULL REFERENCES games (id),
    seat BIGINT NOT NULL,
    public BIGINT NOT NULL,
    PRIMARY KEY (player, finished, game)
);
CREATE INDEX public_appearances ON appearances (player, finished, game) WHERE public = 1;
CREATE INDEX appearances_by_game ON appearances (game);

-- Games that are known only by their records. Those that the server played by itself have no player.
CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    player TEXT REFERENCES players (id) ON DELETE CASCADE,
    created BIGINT NOT NULL,
    summary TEXT NOT NULL,
    record TEXT NOT NULL
);
CREATE INDEX imports_by_player ON imports (player, created, id);

-- `stumbled` is whether the player went wrong or took a hint before first solving the puzzle.
CREATE TABLE puzzle_standings (
    player TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    puzzle BIGINT NOT NULL,
    solved BIGINT NOT NULL,
    stumbled BIGINT NOT NULL,
    PRIMARY KEY (player, puzzle)
);
