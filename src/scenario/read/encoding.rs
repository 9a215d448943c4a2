//! Text in the encodings that editors and spreadsheets save.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was saved.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    encoding: &'static encoding_rs::Encoding,
    has_bom: bool,
}

/// The text, or why the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), String> {
    if bytes.starts_with(&[0xff, 0xfe, 0, 0]) || bytes.starts_with(&[0, 0, 0xfe, 0xff]) {
        return Err("it is in UTF-32".into());
    }
    let (encoding, bom) = encoding_rs::Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let body = &bytes[bom..];
    let text = encoding.decode_without_bom_handling_and_without_replacement(body).ok_or_else(|| {
        let (lossy, _) = encoding.decode_without_bom_handling(body);
        let line =
            lossy.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default().matches('\n').count() + 1;
        format!("it starts as {}, but line {line} is not in that encoding", encoding.name())
    })?;
    if text.contains('\0') {
        return Err("it is not a text file".into());
    }
    Ok((text.into_owned(), Encoding { encoding, has_bom: bom > 0 }))
}

fn guess(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // UTF-16 has a zero in every other byte of plain letters.
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    // One stray byte must not turn all the other accents of a UTF-8 file into nonsense.
    let (mut accents, mut strays) = (0, 0);
    for chunk in bytes.utf8_chunks() {
        accents += chunk.valid().chars().filter(|c| !c.is_ascii()).count();
        strays += usize::from(!chunk.invalid().is_empty());
    }
    if zeros(1) * 4 > bytes.len() {
        UTF_16LE
    } else if zeros(0) * 4 > bytes.len() {
        UTF_16BE
    } else if accents >= strays {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

impl Encoding {
    /// The text as such a file holds it, if it has every character.
    pub fn encode(self, text: &str) -> Option<Vec<u8>> {
        let text = if self.has_bom { format!("\u{feff}{text}") } else { text.to_owned() };
        if self.encoding == UTF_16LE {
            Some(text.encode_utf16().flat_map(u16::to_le_bytes).collect())
        } else if self.encoding == UTF_16BE {
            Some(text.encode_utf16().flat_map(u16::to_be_bytes).collect())
        } else {
            let (bytes, _, lost) = self.encoding.encode(&text);
            (!lost).then(|| bytes.into_owned())
        }
    }
}
