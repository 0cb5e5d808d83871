//! Stores each distinct slice once and names it by a dense integer.

use std::hash::{BuildHasher, Hash};
use std::ops::{Index, Range};

use bytemuck::NoUninit;
use foldhash::fast::RandomState;
use hashbrown::HashTable;
use serde::{Deserialize, Serialize};

use crate::common_ends::are_equal;

/// A buffer that slices are appended to.
pub(crate) trait Arena: Index<Range<usize>, Output: Hash + AsRef<[Self::Item]>> {
    type Item: NoUninit + Eq;

    /// Appends `slice` and returns the new length.
    fn append(&mut self, slice: &Self::Output) -> usize;

    /// Whether a slice can end here, and if so whether the buffer does.
    fn is_end(&self, at: usize) -> Option<bool>;
}

impl Arena for String {
    type Item = u8;

    fn append(&mut self, slice: &str) -> usize {
        self.push_str(slice);
        self.len()
    }

    fn is_end(&self, at: usize) -> Option<bool> {
        self.get(at..).map(str::is_empty)
    }
}

impl<T: NoUninit + Hash + Eq> Arena for Vec<T> {
    type Item = T;

    fn append(&mut self, slice: &[T]) -> usize {
        self.extend_from_slice(slice);
        self.len()
    }

    fn is_end(&self, at: usize) -> Option<bool> {
        self.get(at..).map(<[T]>::is_empty)
    }
}

/// Slices laid end to end, numbered in the order they were pushed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Slices<A> {
    arena: A,
    ends: Vec<usize>,
}

impl<A: Arena> Slices<A> {
    pub fn push(&mut self, slice: &A::Output) -> u32 {
        self.ends.push(self.arena.append(slice));
        self.ends.len() as u32 - 1
    }

    #[inline]
    pub fn get(&self, id: u32) -> &A::Output {
        &self.arena[self.range(id)]
    }

    #[inline]
    fn range(&self, id: u32) -> Range<usize> {
        let id = id as usize;
        (if id == 0 { 0 } else { self.ends[id - 1] })..self.ends[id]
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn total_len(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }
}

/// Ids follow first appearance, so the random hash seed never shows in a result.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Interner<A> {
    slices: Slices<A>,
    /// Each id beside its hash, so that growing never reads the slices again.
    #[serde(skip)]
    table: HashTable<(u32, u32)>,
    #[serde(skip)]
    hasher: RandomState,
}

impl<A: Arena> Interner<A> {
    /// Makes room for this many more slices.
    pub fn reserve(&mut self, slices: usize) {
        self.slices.ends.reserve(slices);
        self.table.reserve(slices, |&(_, hash)| spread(hash));
    }

    #[inline]
    pub fn intern(&mut self, slice: &A::Output) -> u32 {
        // A deserialised interner is indexed only if it is added to.
        for id in self.table.len() as u32..self.slices.len() as u32 {
            self.index(id, self.hash(self.slices.get(id)));
        }
        let hash = self.hash(slice);
        let same = |&(id, other): &(u32, u32)| other == hash && are_equal(self.slices.get(id).as_ref(), slice.as_ref());
        if let Some(&(id, _)) = self.table.find(spread(hash), same) {
            return id;
        }
        let id = self.slices.push(slice);
        self.index(id, hash);
        id
    }

    pub fn get(&self, id: u32) -> &A::Output {
        self.slices.get(id)
    }

    /// A slice's length, without the cache miss of reading it.
    pub fn len_of(&self, id: u32) -> usize {
        self.slices.range(id).len()
    }

    pub fn len(&self) -> usize {
        self.slices.len()
    }

    pub fn total_len(&self) -> usize {
        self.slices.total_len()
    }

    /// Whether a deserialised interner's slices cover its buffer, and each `is_valid`.
    pub fn is_whole(&self, is_valid: impl Fn(&A::Output) -> bool) -> bool {
        let Slices { arena, ends } = &self.slices;
        ends.is_sorted()
            && ends.iter().all(|&end| arena.is_end(end).is_some())
            && arena.is_end(self.total_len()) == Some(true)
            && (0..self.len() as u32).all(|id| is_valid(self.get(id)))
    }

    fn hash(&self, slice: &A::Output) -> u32 {
        self.hasher.hash_one(slice) as u32
    }

    fn index(&mut self, id: u32, hash: u32) {
        self.table.insert_unique(spread(hash), (id, hash), |&(_, hash)| spread(hash));
    }
}

/// The table reads both the lowest and the highest bits of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Interns long sequences that mostly resemble each other, such as the lines of successive versions.
///
/// A sequence is cut into blocks at points chosen by their content, so an edit creates one or two new blocks and
/// shares the rest. Unlike a chain of deltas, any sequence can be read directly and they can arrive in any order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Sequences {
    blocks: Interner<Vec<u32>>,
    wholes: Interner<Vec<u32>>,
}

/// Bounds a block inside a long run of one repeated item, which offers no cutting point.
const LONGEST_BLOCK: usize = 128;

impl Sequences {
    pub fn intern(&mut self, items: &[u32]) -> u32 {
        let mut blocks = Vec::with_capacity(items.len() / 16 + 1);
        for block in items.chunk_by(|&before, &after| !is_cutting_point(before, after)) {
            blocks.extend(block.chunks(LONGEST_BLOCK).map(|block| self.blocks.intern(block)));
        }
        self.wholes.intern(&blocks)
    }

    /// Whether deserialised sequences are not empty, and hold only items below `items`.
    pub fn is_whole(&self, items: usize) -> bool {
        let are_below = |end: usize| move |ids: &[u32]| !ids.is_empty() && ids.iter().all(|&id| (id as usize) < end);
        self.blocks.is_whole(are_below(items)) && self.wholes.is_whole(are_below(self.blocks.len()))
    }

    pub fn len(&self) -> usize {
        self.wholes.len()
    }

    pub fn blocks(&self, id: u32) -> impl Iterator<Item = &[u32]> {
        self.wholes.get(id).iter().map(|&block| self.blocks.get(block))
    }

    pub fn items(&self, id: u32) -> Vec<u32> {
        let mut items = Vec::with_capacity(self.wholes.get(id).iter().map(|&block| self.blocks.len_of(block)).sum());
        self.blocks(id).for_each(|block| items.extend_from_slice(block));
        items
    }
}

/// True for one pair in 32.
fn is_cutting_point(before: u32, after: u32) -> bool {
    before != after && (before.rotate_left(16) ^ after).wrapping_mul(0x9E37_79B1) >> 27 == 0
}
