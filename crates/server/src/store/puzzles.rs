use dizhu_table::Refusal;
use dizhu_table::study::Standing;
use serde_json::Value;
use sqlx::query;

use super::{Fault, Store};

impl Store {
    /// Once a puzzle is solved, nothing that follows changes its standing.
    pub(crate) async fn note_puzzle(
        &self,
        player: &str,
        puzzle: u32,
        standing: Standing,
    ) -> Result<(), Refusal> {
        let insert = query(
            "INSERT INTO puzzle_standings (player, puzzle, solved, stumbled) VALUES ($1, $2, $3, 1 - $3)
             ON CONFLICT (player, puzzle) DO UPDATE SET solved = puzzle_standings.solved | $3",
        );
        let solved = i64::from(standing == Standing::Solved);
        let insert = insert.bind(player).bind(i64::from(puzzle)).bind(solved);
        let mut session = self.begin_for(player).await?;
        session.run(insert).await?;
        Ok(session.commit().await?)
    }

    /// The protocol's standings, by the puzzles' ids.
    pub(crate) async fn puzzle_standings(&self, player: &str) -> Result<Value, Fault> {
        let select =
            query("SELECT puzzle, solved, stumbled FROM puzzle_standings WHERE player = $1");
        let rows = self.database.reader().await?.rows(select.bind(player)).await?;
        let standing = |(puzzle, solved, stumbled): (i64, i64, i64)| {
            let name = match (solved, stumbled) {
                (0, _) => "tried",
                (_, 0) => "flawless",
                _ => "solved",
            };
            (puzzle.to_string(), name)
        };
        Ok(rows.into_iter().map(standing).collect())
    }
}
