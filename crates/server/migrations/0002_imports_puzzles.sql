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
    solved BOOLEAN NOT NULL,
    stumbled BOOLEAN NOT NULL,
    PRIMARY KEY (player, puzzle)
);
