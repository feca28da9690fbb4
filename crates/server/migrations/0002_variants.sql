-- A game counts in one mode: a variant's name, or `clumped` for the classic one with no shuffle.
ALTER TABLE games ADD COLUMN variant TEXT NOT NULL DEFAULT 'classic';

-- A player's rating and statistics in each mode but the classic one, which stays in `players`.
CREATE TABLE standings (
    id TEXT NOT NULL REFERENCES players (id) ON DELETE CASCADE,
    variant TEXT NOT NULL,
    rating BIGINT NOT NULL,
    games BIGINT NOT NULL DEFAULT 0,
    wins BIGINT NOT NULL DEFAULT 0,
    landlord_games BIGINT NOT NULL DEFAULT 0,
    landlord_wins BIGINT NOT NULL DEFAULT 0,
    score BIGINT NOT NULL DEFAULT 0,
    bombs BIGINT NOT NULL DEFAULT 0,
    springs BIGINT NOT NULL DEFAULT 0,
    streak BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (id, variant)
);
CREATE INDEX leaderboards ON standings (variant, rating DESC, id);
