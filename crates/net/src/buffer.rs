//! The buffers that hold packets, which the protocol and its endpoint pass back and forth.

/// Room for one packet. Its bytes never move.
pub struct Buffer {
    pub(crate) bytes: Box<[u8]>,
    pub(crate) len: usize,
}

impl Buffer {
    /// The packet that it holds.
    #[inline]
    pub fn packet(&self) -> &[u8] {
        &self.bytes[..self.len]
    }

    /// All its room, for a packet to arrive in.
    #[inline]
    pub fn room(&mut self) -> &mut [u8] {
        &mut self.bytes
    }

    /// Makes the first `len` bytes of its room the packet, or all if it has fewer.
    #[inline]
    pub fn set_len(&mut self, len: usize) {
        self.len = len.min(self.bytes.len());
    }
}

/// Lends buffers that each hold the job's longest packet. It frees none while it lives.
pub struct BufferPool {
    buffer_len: usize,
    spare: Vec<Buffer>,
    lent: usize,
}

impl BufferPool {
    /// One whose buffers have `buffer_len` bytes.
    pub fn new(buffer_len: usize) -> Self {
        Self { buffer_len, spare: Vec::new(), lent: 0 }
    }

    /// The room in each buffer.
    #[inline]
    pub fn buffer_len(&self) -> usize {
        self.buffer_len
    }

    /// A buffer with any contents.
    #[inline]
    pub fn take(&mut self) -> Buffer {
        self.lent += 1;
        self.spare
            .pop()
            .unwrap_or_else(|| Buffer { bytes: vec![0; self.buffer_len].into(), len: 0 })
    }

    /// Takes back a buffer that it has lent.
    #[inline]
    pub fn give_back(&mut self, buffer: Buffer) {
        self.lent -= 1;
        self.spare.push(buffer);
    }

    pub(crate) fn lent_bytes(&self) -> usize {
        self.lent * self.buffer_len
    }
}
