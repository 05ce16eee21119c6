//! The host's answers, in one track for each kind of question.
//!
//! A track is a list of groups. A group is either a *run*, one answer given many times, or a
//! *literal*, answers from 0 to 255 at one byte each. The answers `h`, `i` and then -2 a thousand
//! times become:
//!
//! ```text
//! literal of 2: 'h' 'i'    run of 1000: -2
//! ```
//!
//! So input takes a byte for a byte. A loop that polls the keys and the clock in turn would break
//! every run if there were one track; with a track for each, it makes long runs in both.

use std::{iter, mem};

use super::wire::{Malformed, Reader, Writer, narrow};
use crate::host::Question;

const TRACK_COUNT: usize = 9;
/// A byte that is repeated more often than this is shorter as a run.
const MAX_LITERAL_REPEATS: u64 = 4;

/// These numbers are part of the format. `sleep` has no track, since its answer is always 0.
fn track_of(question: Question<'_>) -> Option<usize> {
    match question {
        Question::Get => Some(0),
        Question::Key(_) => Some(1),
        Question::Open(_) => Some(2),
        Question::Read => Some(3),
        Question::Time => Some(4),
        Question::Tty(_) => Some(5),
        Question::Color => Some(6),
        Question::Columns => Some(7),
        Question::Rows => Some(8),
        Question::Sleep(_) => None,
    }
}

/// The header of a group. A literal's bytes follow it.
#[derive(Clone, Copy, Default)]
struct Group {
    /// How many answers it has.
    count: u64,
    /// The answer of a run. A literal has none.
    repeated: Option<i64>,
}

impl Group {
    /// The lowest bit of the first number tells a run from a literal, and the others are the count.
    fn write(self, out: &mut Writer) {
        out.number(self.count << 1 | u64::from(self.repeated.is_some()));
        if let Some(answer) = self.repeated {
            out.signed(answer);
        }
    }

    fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let head = reader.number()?;
        let count = head >> 1;
        if count == 0 {
            return Err(Malformed);
        }
        let repeated = if head & 1 == 1 { Some(reader.signed()?) } else { None };
        Ok(Self { count, repeated })
    }
}

/// Encodes answers as they come, until they are put into a chunk.
#[derive(Clone, Default)]
pub struct AnswerWriter {
    tracks: [TrackWriter; TRACK_COUNT],
}

impl AnswerWriter {
    pub fn push(&mut self, question: Question<'_>, answer: i64) {
        if let Some(number) = track_of(question) {
            self.tracks[number].push(answer);
        }
    }

    /// Moves the answers so far to `out`: the number and the groups of each track that has any.
    pub fn drain_into(&mut self, out: &mut Writer) {
        for (number, track) in (0..).zip(&mut self.tracks) {
            let groups = mem::take(track).finish();
            if !groups.is_empty() {
                out.number(number);
                out.bytes(groups);
            }
        }
    }
}

/// The answers of one track, in order: whole groups, then an open literal, then an open run.
#[derive(Clone, Default)]
struct TrackWriter {
    groups: Writer,
    literal: Vec<u8>,
    /// The latest answer, and how many times in a row it has been given.
    latest: i64,
    repeats: u64,
}

impl TrackWriter {
    fn push(&mut self, answer: i64) {
        if answer != self.latest {
            self.close_run();
            self.latest = answer;
        }
        self.repeats += 1;
    }

    /// Makes the open run a group, or adds it to the open literal if that is shorter.
    fn close_run(&mut self) {
        if let Ok(byte) = u8::try_from(self.latest)
            && self.repeats <= MAX_LITERAL_REPEATS
        {
            self.literal.extend(iter::repeat_n(byte, self.repeats as usize));
        } else {
            self.close_literal();
            Group { count: self.repeats, repeated: Some(self.latest) }.write(&mut self.groups);
        }
        self.repeats = 0;
    }

    fn close_literal(&mut self) {
        if !self.literal.is_empty() {
            Group { count: self.literal.len() as u64, repeated: None }.write(&mut self.groups);
            self.groups.buffer.append(&mut self.literal);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.close_run();
        self.close_literal();
        self.groups.buffer
    }
}

/// All the answers of a recording. They stay encoded, since a run may stand for billions of them.
#[derive(Default)]
pub struct Answers {
    tracks: [Vec<u8>; TRACK_COUNT],
}

impl Answers {
    /// Checks the answers that fill the rest of a chunk, and appends them to their tracks.
    pub fn extend(&mut self, reader: &mut Reader) -> Result<(), Malformed> {
        while !reader.is_empty() {
            let number: usize = narrow(reader.number()?)?;
            let track = self.tracks.get_mut(number).ok_or(Malformed)?;
            let groups = reader.bytes()?;
            check_groups(groups)?;
            track.try_reserve(groups.len()).map_err(|_| Malformed)?;
            track.extend_from_slice(groups);
        }
        Ok(())
    }
}

fn check_groups(groups: &[u8]) -> Result<(), Malformed> {
    let mut reader = Reader::new(groups);
    while !reader.is_empty() {
        let group = Group::read(&mut reader)?;
        if group.repeated.is_none() {
            reader.take(group.count)?;
        }
    }
    Ok(())
}

/// How far a replay has got in the [`Answers`].
#[derive(Clone, Default)]
pub struct AnswerCursor {
    tracks: [TrackCursor; TRACK_COUNT],
}

impl AnswerCursor {
    /// Takes the next answer to this kind of question, if the recording has one.
    pub fn next(&mut self, answers: &Answers, question: Question<'_>) -> Option<i64> {
        match track_of(question) {
            Some(number) => self.tracks[number].next(&answers.tracks[number]).ok(),
            None => Some(0),
        }
    }
}

#[derive(Clone, Default)]
struct TrackCursor {
    /// The first byte of the track that has not been read.
    offset: usize,
    /// What is left of the group that is being read.
    group: Group,
}

impl TrackCursor {
    /// The track was checked when it was read, so this fails only at its end.
    fn next(&mut self, track: &[u8]) -> Result<i64, Malformed> {
        let mut reader = Reader::new(&track[self.offset..]);
        if self.group.count == 0 {
            self.group = Group::read(&mut reader)?;
        }
        let answer = match self.group.repeated {
            Some(answer) => answer,
            None => reader.byte()?.into(),
        };
        self.group.count -= 1;
        self.offset = track.len() - reader.left();
        Ok(answer)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const QUESTIONS: [Question; 3] = [Question::Get, Question::Key(None), Question::Rows];

    /// One answer to one question, given some times in a row.
    #[derive(Debug)]
    struct Burst {
        question: Question<'static>,
        answer: i64,
        count: usize,
        ends_chunk: bool,
    }

    prop_compose! {
        fn burst()(
            question in prop::sample::select(&QUESTIONS[..]),
            answer in prop_oneof![-2..260i64, any::<i64>()],
            count in 1..9usize,
            ends_chunk in any::<bool>(),
        ) -> Burst {
            Burst { question, answer, count, ends_chunk }
        }
    }

    proptest! {
        #[test]
        fn answers_come_back_however_they_are_split_into_chunks(
            bursts in prop::collection::vec(burst(), 0..40)
        ) {
            let mut writer = AnswerWriter::default();
            let mut out = Writer::default();
            for burst in &bursts {
                for _ in 0..burst.count {
                    writer.push(burst.question, burst.answer);
                }
                if burst.ends_chunk {
                    writer.drain_into(&mut out);
                }
            }
            writer.drain_into(&mut out);

            let mut answers = Answers::default();
            answers.extend(&mut Reader::new(&out.buffer)).unwrap();
            let mut cursor = AnswerCursor::default();
            for burst in &bursts {
                for _ in 0..burst.count {
                    prop_assert_eq!(cursor.next(&answers, burst.question), Some(burst.answer));
                }
            }
            for question in QUESTIONS {
                prop_assert_eq!(cursor.next(&answers, question), None);
            }
        }
    }
}
