//! The host's answers, in one track for each kind of question.
//!
//! A loop that polls the keys and the clock in turn makes two long runs that way, and input takes
//! a byte a byte.

use std::mem;

use super::wire::{Malformed, Reader, Writer, narrow};
use crate::host::Question;

const TRACKS: usize = 9;
/// A byte that comes more often than this is shorter as a run.
const LONGEST_SPELT_OUT: u64 = 4;

/// These numbers are part of the format. `sleep` has no answer.
fn track_of(question: Question<'_>) -> Option<usize> {
    Some(match question {
        Question::Get => 0,
        Question::Key(_) => 1,
        Question::Open(_) => 2,
        Question::Read => 3,
        Question::Time => 4,
        Question::Tty(_) => 5,
        Question::Color => 6,
        Question::Columns => 7,
        Question::Rows => 8,
        Question::Sleep(_) => return None,
    })
}

/// Answers that are not yet in the file.
#[derive(Default)]
pub struct Pending([PendingTrack; TRACKS]);

/// Finished groups, then bytes for the next group, then the latest answer and its repeats.
#[derive(Default)]
struct PendingTrack {
    groups: Writer,
    bytes: Vec<u8>,
    latest: i64,
    repeats: u64,
}

impl Pending {
    pub fn push(&mut self, question: Question<'_>, answer: i64) {
        let Some(track) = track_of(question).map(|track| &mut self.0[track]) else { return };
        if answer != track.latest {
            track.close_run();
            track.latest = answer;
        }
        track.repeats += 1;
    }

    pub fn drain_into(&mut self, out: &mut Writer) {
        for (number, track) in (0..).zip(&mut self.0) {
            track.close_run();
            track.close_bytes();
            if !track.groups.0.is_empty() {
                out.number(number);
                out.bytes(mem::take(&mut track.groups).0);
            }
        }
    }
}

impl PendingTrack {
    fn close_run(&mut self) {
        match (u8::try_from(self.latest), mem::take(&mut self.repeats)) {
            (_, 0) => {}
            (Ok(byte), count @ ..=LONGEST_SPELT_OUT) => self.bytes.extend((0..count).map(|_| byte)),
            (_, count) => {
                self.close_bytes();
                self.groups.number(count << 1 | 1);
                self.groups.signed(self.latest);
            }
        }
    }

    fn close_bytes(&mut self) {
        if !self.bytes.is_empty() {
            self.groups.number((self.bytes.len() as u64) << 1);
            self.groups.0.append(&mut self.bytes);
        }
    }
}

/// The start of a group: so many answers, each this one, or else each the next byte.
#[derive(Clone, Copy, Default)]
struct Group {
    count: u64,
    repeated: Option<i64>,
}

impl Group {
    fn read(reader: &mut Reader) -> Result<Self, Malformed> {
        let head @ 2.. = reader.number()? else { return Err(Malformed) };
        let repeated = (head & 1 == 1).then(|| reader.signed()).transpose()?;
        Ok(Self { count: head >> 1, repeated })
    }
}

/// All the answers of a recording, still encoded.
#[derive(Default)]
pub struct Tracks([Vec<u8>; TRACKS]);

impl Tracks {
    /// Takes the rest of a chunk.
    pub fn extend(&mut self, reader: &mut Reader) -> Result<(), Malformed> {
        while !reader.is_empty() {
            let track = self.0.get_mut(narrow::<usize>(reader.number()?)?).ok_or(Malformed)?;
            let bytes = reader.bytes()?;
            let mut groups = Reader::new(bytes);
            while !groups.is_empty() {
                if let Group { count, repeated: None } = Group::read(&mut groups)? {
                    groups.take(count)?;
                }
            }
            track.try_reserve(bytes.len()).map_err(|_| Malformed)?;
            track.extend_from_slice(bytes);
        }
        Ok(())
    }
}

/// How far a replay has got in each track: the next byte, and what is left of the group.
#[derive(Clone, Default)]
pub struct Cursors([(usize, Group); TRACKS]);

impl Cursors {
    pub fn next(&mut self, tracks: &Tracks, question: Question<'_>) -> Option<i64> {
        let Some(number) = track_of(question) else { return Some(0) };
        let (track, (at, group)) = (&tracks.0[number], &mut self.0[number]);
        let mut reader = Reader::new(&track[*at..]);
        if group.count == 0 {
            *group = Group::read(&mut reader).ok()?;
        }
        group.count -= 1;
        let answer = group.repeated.or_else(|| Some(reader.take(1).ok()?[0].into()));
        *at = track.len() - reader.left();
        answer
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn answers_come_back_however_they_are_split_into_chunks(
            runs in prop::collection::vec(
                (0..3usize, prop_oneof![-2..260i64, any::<i64>()], 1..9usize, any::<bool>()),
                0..40,
            )
        ) {
            let questions = [Question::Get, Question::Key(None), Question::Rows];
            let (mut pending, mut out) = (Pending::default(), Writer::default());
            for &(question, answer, count, ends_chunk) in &runs {
                (0..count).for_each(|_| pending.push(questions[question], answer));
                if ends_chunk {
                    pending.drain_into(&mut out);
                }
            }
            pending.drain_into(&mut out);

            let (mut tracks, mut cursors) = (Tracks::default(), Cursors::default());
            tracks.extend(&mut Reader::new(&out.0)).unwrap();
            for &(question, answer, count, _) in &runs {
                for _ in 0..count {
                    prop_assert_eq!(cursors.next(&tracks, questions[question]), Some(answer));
                }
            }
            prop_assert!(questions.iter().all(|&it| cursors.next(&tracks, it).is_none()));
        }
    }
}
