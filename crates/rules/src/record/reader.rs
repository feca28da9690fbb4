//! Finding where each record of a file starts and ends.

use std::io::Read;

use super::braces::{closing_brace, outside_list, starts_json};
use super::keys::Key;
use super::lines::{Line, Lines};
use super::parse::Assumed;
use super::{Record, RecordError, RecordFault, json, parse};
use crate::notation::typed::fold;
use crate::variant::{Setup, Wilds};

/// The records of a file, read one at a time: see [`Record::read_all`]. It ends at the first error.
pub struct Records<R> {
    unopened: Option<R>,
    lines: Option<Lines<R>>,
    start: usize,
    assumed: Assumed,
}

impl<R: Read> Records<R> {
    pub(super) fn new(source: R) -> Self {
        Self { unopened: Some(source), lines: None, start: 1, assumed: Assumed::default() }
    }

    /// The same reader, for text that was typed without saying what game it is. These stand in for
    /// the lines that it lacks. A record whose title has a version lacks none.
    #[must_use]
    pub fn assuming(self, setup: Setup, wilds: Wilds) -> Self {
        Self { assumed: Assumed { setup, wilds }, ..self }
    }

    /// The line on which the latest record starts.
    pub fn line(&self) -> usize {
        self.start
    }

    /// The one record that there must be.
    pub(super) fn only(&mut self) -> Result<Record, RecordError> {
        let record = self.next().unwrap_or(Err(RecordFault::NoRecord.at(1)))?;
        match self.next().transpose()? {
            None => Ok(record),
            Some(_) => Err(RecordFault::SeveralRecords.at(self.line())),
        }
    }

    pub(super) fn close(&mut self) {
        self.lines = None;
    }

    fn read(&mut self) -> Result<Option<Record>, RecordError> {
        if let Some(source) = self.unopened.take() {
            self.lines = Some(Lines::new(source)?);
        }
        let Some(lines) = &mut self.lines else { return Ok(None) };
        let first = loop {
            match lines.next()? {
                Some(line) if outside_list(&line.text).is_empty() => {}
                Some(line) => break line,
                None => return Ok(None),
            }
        };
        self.start = first.number;
        if starts_json(&first.text) {
            return json::parse(&gather_json(first, lines)?, self.start).map(Some);
        }
        parse::record(&gather_text(first, lines)?, self.assumed).map(Some)
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.close()).transpose()
    }
}

/// The text up to the brace that closes the first, with blank lines kept so that they count.
fn gather_json(first: Line, lines: &mut Lines<impl Read>) -> Result<String, RecordError> {
    let (start, mut last) = (first.number, first.number);
    let (mut json, mut depth) = (String::new(), 0);
    let mut next = Some(Line { number: start, text: outside_list(&first.text).to_owned() });
    while let Some(Line { number, text }) = next {
        let end = closing_brace(text.as_bytes(), &mut depth);
        let (inside, rest) = text.split_at(end.unwrap_or(text.len()));
        if json.len() + (number - last) + inside.len() > Record::MAX_BYTES {
            return Err(RecordFault::TooLarge.at(start));
        }
        json += &"\n".repeat(number - last);
        json += inside.trim_end();
        if end.is_some() {
            lines.put_back(Line { number, text: rest.to_owned() });
            break;
        }
        (last, next) = (number, lines.next()?);
    }
    Ok(json)
}

/// The lines up to the start of the next record. What a chat put above a title is left out.
fn gather_text(first: Line, lines: &mut Lines<impl Read>) -> Result<Vec<Line>, RecordError> {
    let (start, mut size) = (first.number, 0);
    let (mut gathered, mut keys) = (Vec::new(), Vec::new());
    let mut next = Some(first);
    while let Some(line) = next {
        let key = key_of(&line);
        let starts_another = match key {
            // A chat's own line may happen to start with any other keyword.
            Some(Key::Title) => keys.iter().any(|key| matches!(key, Key::Title | Key::Hand(_))),
            Some(key) => key.sets_up() && keys.contains(&Key::Kitty) && keys.contains(&key),
            None => starts_json(&line.text),
        };
        if starts_another {
            lines.put_back(line);
            if key.is_some_and(|key| key != Key::Title) {
                while let Some(line) = gathered.pop_if(|line| heads_next_record(line, &keys)) {
                    lines.put_back(line);
                }
            }
            break;
        }
        if key == Some(Key::Title) {
            gathered.clear();
            keys.clear();
        }
        size += line.text.len();
        if size > Record::MAX_BYTES {
            return Err(RecordFault::TooLarge.at(start));
        }
        keys.extend(key.filter(|key| !keys.contains(key)));
        gathered.push(line);
        next = lines.next()?;
    }
    Ok(gathered)
}

fn key_of(line: &Line) -> Option<Key> {
    Key::split(&fold(&line.text)).map(|(key, _)| key)
}

/// Whether a line between a record with these keys and an untitled one belongs to the second.
fn heads_next_record(line: &Line, keys: &[Key]) -> bool {
    match key_of(line) {
        Some(Key::Variant | Key::Dealing | Key::Rules) => true,
        // It is written last in a record that has no actions.
        Some(Key::FirstBidder) => keys.iter().any(|key| matches!(key, Key::Bids | Key::Plays)),
        _ => false,
    }
}
