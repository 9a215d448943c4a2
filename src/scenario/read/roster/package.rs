//! What a workbook's XML says that `calamine` does not tell: hidden rows, and that nothing has been worked out.

use std::collections::HashMap;
use std::io::{BufReader, Cursor};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;
use zip::result::ZipResult;

pub struct Package<'a> {
    archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The part that holds each sheet, by the sheet's name.
    parts: HashMap<String, String>,
    /// Whether it asks to be worked out when it is opened, as one that a program has written does.
    pub is_uncalculated: bool,
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8]) -> ZipResult<Self> {
        let mut package = Package {
            archive: ZipArchive::new(Cursor::new(bytes))?,
            parts: HashMap::new(),
            is_uncalculated: false,
        };
        let mut targets = HashMap::new();
        package.each_tag("xl/_rels/workbook.xml.rels", |tag| {
            targets.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
        });
        let (mut parts, mut is_uncalculated) = (HashMap::new(), false);
        package.each_tag("xl/workbook.xml", |tag| match tag.local_name().into_inner() {
            "calcPr" => is_uncalculated = is_set(tag, "fullCalcOnLoad"),
            "sheet" => {
                let target = attribute(tag, "id").and_then(|id| targets.get(&id));
                let part =
                    target.map(|path| path.strip_prefix('/').map_or(format!("xl/{path}"), String::from));
                parts.extend(attribute(tag, "name").zip(part));
            }
            _ => {}
        });
        Ok(Package { parts, is_uncalculated, ..package })
    }

    /// Their numbers, from 1.
    pub fn hidden_rows(&mut self, sheet: &str) -> Vec<usize> {
        let (mut number, mut hidden) = (0_usize, Vec::new());
        let part = self.parts.get(sheet).cloned().unwrap_or_default();
        self.each_tag(&part, |tag| {
            if tag.local_name().into_inner() == "row" {
                number = attribute(tag, "r").and_then(|r| r.parse().ok()).unwrap_or(number.saturating_add(1));
                hidden.extend(is_set(tag, "hidden").then_some(number));
            }
        });
        hidden.sort_unstable();
        hidden
    }

    /// A part that is missing or broken is for `calamine` to complain of.
    fn each_tag(&mut self, part: &str, mut visit: impl FnMut(&BytesStart)) {
        let Ok(part) = self.archive.by_name(part) else { return };
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
        loop {
            match reader.read_event_into(&mut buffer) {
                Ok(Event::Start(tag) | Event::Empty(tag)) => visit(&tag),
                Ok(Event::Eof) | Err(_) => return,
                Ok(_) => {}
            }
            buffer.clear();
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let mut all = tag.attributes();
    let found = all
        .with_checks(false)
        .map_while(Result::ok)
        .find(|each| each.key.local_name().into_inner() == name)?;
    found.normalized_value(XmlVersion::Implicit1_0).ok().map(String::from)
}

fn is_set(tag: &BytesStart, name: &str) -> bool {
    matches!(attribute(tag, name).as_deref(), Some("1" | "true"))
}
