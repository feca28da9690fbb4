use dizhu_table::Refusal;
use dizhu_table::study::Standing;
use serde_json::Value;

use super::{Store, failed};

impl Store {
    /// Once a puzzle is solved, nothing that follows changes its standing.
    pub(crate) async fn note_puzzle(
        &self,
        player: &str,
        puzzle: u32,
        standing: Standing,
    ) -> Result<(), Refusal> {
        let insert = sqlx::query(
            "INSERT INTO puzzle_standings (player, puzzle, solved, stumbled) VALUES ($1, $2, $3, NOT $3)
             ON CONFLICT (player, puzzle) DO UPDATE SET solved = puzzle_standings.solved OR $3",
        );
        let insert = insert.bind(player).bind(i64::from(puzzle)).bind(standing == Standing::Solved);
        insert.execute(&self.writer).await.map(drop).map_err(failed)
    }

    /// The protocol's standings, by the puzzles' ids.
    pub(crate) async fn puzzle_standings(&self, player: &str) -> Result<Value, Refusal> {
        let select = "SELECT puzzle, solved, stumbled FROM puzzle_standings WHERE player = $1";
        let rows = sqlx::query_as(select).bind(player).fetch_all(&self.readers).await;
        let standing = |(puzzle, solved, stumbled): (i64, bool, bool)| {
            let name = match (solved, stumbled) {
                (false, _) => "tried",
                (true, true) => "solved",
                (true, false) => "flawless",
            };
            (puzzle.to_string(), name)
        };
        Ok(rows.map_err(failed)?.into_iter().map(standing).collect())
    }
}
