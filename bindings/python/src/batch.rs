//! Many games that each take one action a step. Arrays cross as bytes, which NumPy wraps without a copy.

use dizhu_rules::{ActionError, BySeat, Deal, Game, Seat, View};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::bot::PyBot;
use crate::convert::{self, within};
use crate::errors::{bad_argument, misplayed};
use crate::game::PyGame;
use crate::interrupt::Interrupt;
use crate::observation::{self, History, WIDTH};
use crate::space::Space;

const MAX_GAMES: usize = 1 << 20;

type Array<'py> = Bound<'py, PyByteArray>;

/// Games that are never over: one that ends gives its place to the next deal.
#[pyclass(module = "dizhu._native")]
pub(crate) struct Batch {
    space: Py<Space>,
    seed: u64,
    games: Vec<Game>,
    histories: Vec<History>,
    /// How many games have started in each place.
    dealt: Vec<u64>,
    /// The scores of the games that the last step ended.
    ended: Vec<Option<BySeat<i64>>>,
    /// The legal actions of game `n` are `legal[offsets[n]..offsets[n + 1]]`.
    legal: Vec<u32>,
    offsets: Vec<usize>,
}

fn view(game: &Game) -> View<'_> {
    game.view(game.turn().unwrap_or_default())
}

/// Takes back the last action.
#[cold]
fn undo(game: &mut Game) -> Result<(), ActionError> {
    let mut before = Game::new(*game.board().rules(), *game.deal());
    let earlier = game.board().history().split_last().map_or(&[][..], |(_, earlier)| earlier);
    earlier.iter().try_for_each(|event| before.apply(event.action))?;
    *game = before;
    Ok(())
}

fn array<'py, T, const SIZE: usize>(
    py: Python<'py>,
    values: &[T],
    bytes: impl Fn(&T) -> [u8; SIZE],
) -> PyResult<Array<'py>> {
    PyByteArray::new_with(py, values.len() * SIZE, |array| {
        array.as_chunks_mut().0.iter_mut().zip(values).for_each(|(to, value)| *to = bytes(value));
        Ok(())
    })
}

impl Batch {
    fn at(&self, place: i128) -> PyResult<&Game> {
        Ok(&self.games[within("index", place, 0..=self.games.len() - 1)?])
    }

    /// A place's deals do not depend on how the other games go.
    fn deal(&mut self, place: usize) -> Game {
        let (rules, places) = (self.space.get().rules, self.dealt.len() as u64);
        let deal = Deal::from_series(self.seed, self.dealt[place] * places + place as u64);
        self.dealt[place] += 1;
        Game::new(rules, deal.for_rules(&rules))
    }

    fn list_legal(&mut self) {
        self.legal.clear();
        self.offsets.truncate(1);
        for game in &self.games {
            self.space.get().list_legal(&view(game), &mut self.legal);
            self.offsets.push(self.legal.len());
        }
    }

    fn advance(&mut self, numbers: &[[u8; 8]]) -> PyResult<()> {
        let space = self.space.get();
        for (place, number) in numbers.iter().map(|bytes| i64::from_ne_bytes(*bytes)).enumerate() {
            let game = &mut self.games[place];
            let refusal = match space.action(number, game.board().phase()).map(|a| game.apply(a)) {
                Some(Ok(())) => continue,
                Some(Err(cause)) => misplayed(format!("game {place}: action {number}: {cause}")),
                None => bad_argument("actions", format!("game {place}: no action is {number}")),
            };
            // Undoing is slow, but checking every action beforehand would slow every step.
            self.games[..place].iter_mut().try_for_each(undo).map_err(misplayed)?;
            return Err(refusal);
        }
        for place in 0..self.games.len() {
            let board = self.games[place].board();
            self.histories[place].add(board.history()[board.history().len() - 1].action);
            self.ended[place] = None;
            if board.turn().is_none() {
                self.ended[place] = board.settlement().map(|end| end.scores);
                self.games[place] = self.deal(place);
                self.histories[place].clear();
            }
        }
        self.list_legal();
        Ok(())
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python, space: Py<Space>, games: i128, seed: i128) -> PyResult<Self> {
        let count = within("games", games, 1..=MAX_GAMES)?;
        let mut batch = Self {
            space,
            seed: convert::seed(seed)?,
            games: Vec::new(),
            histories: vec![History::EMPTY; count],
            dealt: vec![0; count],
            ended: vec![None; count],
            legal: Vec::new(),
            offsets: vec![0],
        };
        py.detach(|| {
            batch.games = (0..count).map(|place| batch.deal(place)).collect();
            batch.list_legal();
        });
        Ok(batch)
    }

    /// Takes an `int64` for each game. If any is refused, no game changes.
    fn step(&mut self, py: Python, actions: &[u8]) -> PyResult<()> {
        let (numbers, games) = (actions.as_chunks().0, self.games.len());
        if numbers.len() != games {
            let cause = format!("needs one for each of {games} games, not {}", numbers.len());
            return Err(bad_argument("actions", cause));
        }
        py.detach(|| self.advance(numbers))
    }

    /// The fields of `dizhu.batch.Step`, in its order.
    fn arrays<'py>(&self, py: Python<'py>) -> PyResult<[Array<'py>; 6]> {
        let observations = PyByteArray::new_with(py, self.games.len() * WIDTH, |rows| {
            let rows = self.games.iter().zip(&self.histories).zip(rows.as_chunks_mut().0);
            py.detach(|| {
                rows.for_each(|((game, history), row)| {
                    observation::write(&view(game), history, row)
                });
            });
            Ok(())
        })?;
        let scores = |ended: &Option<BySeat<i64>>| {
            let (scores, mut row) = (ended.unwrap_or_default(), [0; 3 * size_of::<f32>()]);
            for (seat, to) in Seat::all().zip(row.as_chunks_mut().0) {
                *to = (scores[seat] as f32).to_ne_bytes();
            }
            row
        };
        Ok([
            observations,
            array(py, &self.games, |game| (view(game).seat().index() as i64).to_ne_bytes())?,
            array(py, &self.legal, |number| i64::from(*number).to_ne_bytes())?,
            array(py, &self.offsets, |offset| (*offset as i64).to_ne_bytes())?,
            array(py, &self.ended, scores)?,
            array(py, &self.ended, |ended| [u8::from(ended.is_some())])?,
        ])
    }

    /// The bot's action in each of these games, as `int64`.
    fn ask<'py>(&self, py: Python<'py>, bot: &PyBot, places: Vec<i128>) -> PyResult<Array<'py>> {
        let games = places.into_iter().map(|place| self.at(place)).collect::<PyResult<Vec<_>>>()?;
        let actions: Vec<_> = Interrupt::during(py, |stop| {
            let decide = |game| bot.next().decide_until(&view(game), &|| stop.poll());
            games.into_iter().take_while(|_| !stop.poll()).map(decide).collect()
        })?;
        array(py, &actions, |action| i64::from(self.space.get().number(*action)).to_ne_bytes())
    }

    fn game(&self, place: i128) -> PyResult<PyGame> {
        Ok(PyGame(self.at(place)?.clone()))
    }
}
