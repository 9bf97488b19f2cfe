//! Turns a file's bytes into its text, for [`crate::fastx`].
//!
//! niffler tells the format. The decoders are set up here, because niffler's stops without an error
//! after the first stream of an xz file, and needletail's do so for both xz and bzip2.

use std::io::{self, BufRead, BufReader, Cursor, ErrorKind, Read};

use anyhow::Result;
use bzip2::bufread::MultiBzDecoder;
use flate2::GzHeader;
use flate2::bufread::MultiGzDecoder;
use liblzma::bufread::XzDecoder;
use niffler::Format;

const BUFFER: usize = 1 << 16;
/// The bytes that the libraries need to tell a format: the longest header of a zstd frame.
const HEAD: usize = 18;

pub fn decompress(mut file: impl Read + Send + 'static) -> Result<impl BufRead + Send> {
    let mut head = Vec::new();
    file.by_ref().take(HEAD as u64).read_to_end(&mut head)?;
    let file = BufReader::with_capacity(BUFFER, Cursor::new(head.clone()).chain(file));
    // A file may be shorter than niffler accepts.
    head.resize(HEAD, 0);
    // niffler does not know the skippable frame that pzstd starts a file with.
    let is_zstd = zstd::zstd_safe::get_frame_content_size(&head).is_ok();
    let format = if is_zstd { Format::Zstd } else { niffler::sniff(Box::new(&head[..]))?.1 };
    let text: Box<dyn Read + Send> = match format {
        Format::No => Box::new(file),
        Format::Gzip => Box::new(Gzip(MultiGzDecoder::new(file))),
        Format::Bzip => Box::new(MultiBzDecoder::new(file)),
        Format::Lzma => Box::new(XzDecoder::new_multi_decoder(file)),
        Format::Zstd => {
            let mut decoder = zstd::Decoder::with_buffer(file)?;
            // Genomes are often packed with `zstd --long=31`.
            decoder.window_log_max(31)?;
            Box::new(decoder)
        }
    };
    Ok(BufReader::with_capacity(BUFFER, text))
}

/// Gzip, with the one more check that BGZF allows. bgzip writes whole gzip members, so a file that
/// it did not finish is valid gzip, and differs only in that it lacks the empty last member.
struct Gzip<R>(MultiGzDecoder<R>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        if length == 0
            && !buffer.is_empty()
            && let Some([b'B', b'C', 2, 0, size @ ..]) = self.0.header().and_then(GzHeader::extra)
            // A member states its size less one, and the empty member has 28 bytes.
            && size != [27, 0]
        {
            return Err(io::Error::new(ErrorKind::UnexpectedEof, "no BGZF end-of-file marker"));
        }
        Ok(length)
    }
}
