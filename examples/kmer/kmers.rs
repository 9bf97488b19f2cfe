//! From letters to the hashes of their k-mers.

/// Stands between sequences. Like any letter outside ACGTU, it ends a run of k-mers.
pub const BREAK: u8 = b'N';

/// The code of each base, such that its complement is `3 - code`. U has that of T. Other letters have 4.
const CODES: [u8; 256] = {
    let mut codes = [4; 256];
    let mut index = 0;
    while index < 10 {
        codes[b"ACGTUacgtu"[index] as usize] = [0, 1, 2, 3, 3][index % 5];
        index += 1;
    }
    codes
};

/// Mixes the bits. Each step can be undone, so a hash stands for exactly one k-mer.
pub fn hash(kmer: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = kmer.wrapping_mul(ODD);
    (product ^ (product >> 32)).wrapping_mul(ODD)
}

/// Visits the hash of each canonical k-mer: the lesser of a k-mer and its reverse complement.
pub fn try_for_each_hash<E>(
    letters: &[u8],
    k: usize,
    mut visit: impl FnMut(u64) -> Result<(), E>,
) -> Result<(), E> {
    let mask = u64::MAX >> (64 - 2 * k);
    let (mut forward, mut reverse, mut run) = (0, 0, 0);
    for &letter in letters {
        let code = u64::from(CODES[usize::from(letter)]);
        if code > 3 {
            run = 0;
            continue;
        }
        forward = (forward << 2 | code) & mask;
        reverse = reverse >> 2 | (3 - code) << (2 * k - 2);
        run += 1;
        if run >= k {
            visit(hash(forward.min(reverse)))?;
        }
    }
    Ok(())
}

/// Cuts `letters` into shares, and returns them end to end, and their lengths.
///
/// They overlap by k - 1 letters, so that each k-mer is in exactly one.
pub fn cut(letters: &[u8], k: usize, shares: usize) -> (Vec<u8>, Vec<usize>) {
    let mut joined = Vec::with_capacity(letters.len() + shares * k);
    let boundary = |share| letters.len() * share / shares;
    let append = |share| {
        let part = &letters[boundary(share)..letters.len().min(boundary(share + 1) + k - 1)];
        joined.extend_from_slice(part);
        joined.push(BREAK);
        part.len() + 1
    };
    let lengths = (0..shares).map(append).collect();
    (joined, lengths)
}
