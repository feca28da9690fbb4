//! Finding where each record of a file starts and ends.

use std::io::Read;

use super::keys::Key;
use super::lines::{Line, Lines};
use super::{Record, RecordError, RecordFault, json, parse};
use crate::notation::typed::{fold, is_blank};

/// The records of a file, read one at a time: see [`Record::read_all`]. It ends at the first error.
pub struct Records<R> {
    unopened: Option<R>,
    lines: Option<Lines<R>>,
    start: usize,
}

impl<R: Read> Records<R> {
    pub(super) fn new(source: R) -> Self {
        Self { unopened: Some(source), lines: None, start: 1 }
    }

    /// The line on which the latest record starts.
    pub fn line(&self) -> usize {
        self.start
    }

    fn read(&mut self) -> Result<Option<Record>, RecordError> {
        if let Some(source) = self.unopened.take() {
            self.lines = Some(Lines::new(source)?);
        }
        let Some(lines) = &mut self.lines else { return Ok(None) };
        let first = loop {
            match lines.next()? {
                Some(line) if outside_list(&line).is_empty() => {}
                Some(line) => break line,
                None => return Ok(None),
            }
        };
        self.start = first.number;
        if is_json(&first) {
            return json::parse(&gather_json(first, lines)?, self.start).map(Some);
        }
        parse::record(&gather_text(first, lines)?).map(Some)
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, RecordError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().inspect_err(|_| self.lines = None).transpose()
    }
}

/// The line without what joins JSON records into a list.
fn outside_list(line: &Line) -> &str {
    line.text.trim_start_matches(|symbol| matches!(symbol, '[' | ',' | ']') || is_blank(symbol))
}

fn is_json(line: &Line) -> bool {
    outside_list(line).starts_with('{')
}

/// The text up to the brace that closes the first, with blank lines kept so that they count.
fn gather_json(first: Line, lines: &mut Lines<impl Read>) -> Result<String, RecordError> {
    let (start, mut last) = (first.number, first.number);
    let (mut json, mut depth) = (String::new(), 0);
    let mut next = Some(Line { number: start, text: outside_list(&first).to_owned() });
    while let Some(Line { number, text }) = next {
        let end = closing_brace(&text, &mut depth);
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

/// Follows the depth of braces along a line, to just past where it reaches 0. No string spans lines.
fn closing_brace(line: &str, depth: &mut usize) -> Option<usize> {
    let (mut in_string, mut bytes) = (false, line.bytes().enumerate());
    while let Some((index, byte)) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b'{' if !in_string => *depth += 1,
            b'}' if !in_string && *depth <= 1 => return Some(index + 1),
            b'}' if !in_string => *depth -= 1,
            _ => {}
        }
    }
    None
}

/// The lines up to the start of the next record. What a chat put above a title is left out.
fn gather_text(first: Line, lines: &mut Lines<impl Read>) -> Result<Vec<Line>, RecordError> {
    let (start, mut size) = (first.number, 0);
    let (mut gathered, mut keys) = (Vec::new(), Vec::new());
    let mut next = Some(first);
    while let Some(line) = next {
        let key = Key::split(&fold(&line.text)).map(|(key, _)| key);
        let starts_another = match key {
            Some(Key::Title) => !keys.is_empty(),
            Some(key) => key.sets_up() && keys.contains(&Key::Kitty) && keys.contains(&key),
            None => is_json(&line),
        };
        if starts_another {
            lines.put_back(line);
            break;
        }
        if key == Some(Key::Title) {
            gathered.clear();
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
