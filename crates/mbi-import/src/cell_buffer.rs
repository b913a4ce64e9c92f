//! Compact storage for many short texts.

/// A list of texts, stored end to end in one string. A string for each would triple the memory.
///
/// The limits on a file's size keep every offset within a `u32`.
#[derive(Debug, Clone, Default)]
pub(crate) struct CellBuffer {
    text: String,
    /// The offset in `text` at which each cell ends.
    ends: Vec<u32>,
}

impl CellBuffer {
    pub(crate) fn push(&mut self, cell: &str) {
        self.text.push_str(cell);
        self.ends.push(self.text.len() as u32);
    }

    pub(crate) fn get(&self, index: usize) -> &str {
        &self.text[self.start_of(index)..self.ends[index] as usize]
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// Returns the length of all the texts together.
    pub(crate) fn bytes(&self) -> usize {
        self.text.len()
    }

    pub(crate) fn truncate(&mut self, len: usize) {
        self.text.truncate(self.start_of(len));
        self.ends.truncate(len);
    }

    fn start_of(&self, index: usize) -> usize {
        if index == 0 { 0 } else { self.ends[index - 1] as usize }
    }
}
