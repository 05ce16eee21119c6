//! The truth about small boards, found with no heuristic and no theory of parity.

use std::collections::{HashMap, VecDeque};

use super::{Board, KEYS, Shape};

/// The length of a shortest solution, for every board that has one of at most `limit` moves.
pub fn distances(shape: Shape, limit: usize) -> HashMap<Board, usize> {
    distances_to(&Board::goal(shape), limit)
}

/// The same for any goal.
pub fn distances_to(goal: &Board, limit: usize) -> HashMap<Board, usize> {
    let mut distances = HashMap::from([(goal.clone(), 0)]);
    let mut queue = VecDeque::from([(goal.clone(), 0)]);
    while let Some((board, distance)) = queue.pop_front()
        && distance < limit
    {
        for next in KEYS.into_iter().filter_map(|key| board.after([key])) {
            distances.entry(next).or_insert_with_key(|next| {
                queue.push_back((next.clone(), distance + 1));
                distance + 1
            });
        }
    }
    distances
}
