//! Finding where each record of a file starts and ends.

use std::io::Read;

use super::keys::Key;
use super::lines::{Line, Lines};
use super::{Record, RecordError, RecordFault, json, parse};
use crate::notation::typed::fold;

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
        let Some(first) = lines.next()? else { return Ok(None) };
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

fn is_json(line: &Line) -> bool {
    line.text.starts_with('{')
}

/// The lines up to the one that closes the first brace, with blank ones kept so that they count.
fn gather_json(first: Line, lines: &mut Lines<impl Read>) -> Result<String, RecordError> {
    let (start, mut last) = (first.number, first.number);
    let (mut json, mut depth) = (String::new(), 0);
    let mut next = Some(first);
    while let Some(line) = next {
        if json.len() + (line.number - last) + line.text.len() > Record::MAX_BYTES {
            return Err(RecordFault::TooLarge.at(start));
        }
        json += &"\n".repeat(line.number - last);
        json += line.text.trim_end();
        depth += braces_opened(&line.text);
        last = line.number;
        next = if depth > 0 { lines.next()? } else { None };
    }
    Ok(json)
}

/// How many more braces a line of JSON opens than it closes. A string never spans lines.
fn braces_opened(line: &str) -> isize {
    let (mut depth, mut in_string, mut bytes) = (0, false, line.bytes());
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => in_string = !in_string,
            b'{' if !in_string => depth += 1,
            b'}' if !in_string => depth -= 1,
            _ => {}
        }
    }
    depth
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
