//! Text in the encodings that editors and spreadsheets save.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// The detector takes a country's domain as a hint. With a Western one, a file whose only accent is in `Hélène` is
/// read as Windows-1252; with none, one such name in eight is taken for another alphabet.
const WESTERN: &[u8] = b"fr";

/// How a file was saved.
#[derive(Clone, Copy, Debug)]
pub struct Encoding {
    encoding: &'static encoding_rs::Encoding,
    has_bom: bool,
}

/// The text, or why the bytes are not text.
pub fn decode(bytes: &[u8]) -> Result<(String, Encoding), String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // `decode` goes by a byte-order mark if there is one.
    let (text, encoding, is_broken) = detector.guess(Some(WESTERN), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err("it is not a text file, or it is in UTF-32, or in UTF-16 with no byte-order mark".into());
    }
    if is_broken {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let line = sound.matches('\n').count() + 1;
        return Err(format!("it starts as {}, but line {line} is not in that encoding", encoding.name()));
    }
    Ok((text.into_owned(), Encoding { encoding, has_bom: encoding_rs::Encoding::for_bom(bytes).is_some() }))
}

impl Encoding {
    /// Its name, unless it is one of Unicode's, which leave no doubt.
    pub fn guessed(self) -> Option<&'static str> {
        (![UTF_8, UTF_16LE, UTF_16BE].contains(&self.encoding)).then(|| self.encoding.name())
    }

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
