//! Reading a study: its blocks, the figures in its sentences, and its own pictures.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use pulldown_cmark::{Event, Tag, TagEnd};

use super::dialect::{LANGUAGE, options_of, parser};
use super::figure::Figure;
use super::show::Show;
use super::{page, spliced};
use crate::report::{File, markdown, words};
use crate::scenario::{Error, Origin, Problem, did_you_mean, inputs};

const OPTIONS: [&str; 3] = ["name", "show", "from"];
const LONGEST_NAME: usize = 40;

pub struct Study {
    pub stem: String,
    pub commands: Vec<Command>,
    /// With its raw HTML made text. Every range is of this.
    pub(super) text: String,
    pub(super) fences: Vec<Fence>,
    pub(super) figures: Vec<Figure>,
    /// The study's own, under the names that they have beside the book, and the links that lead there.
    pub(super) pictures: Vec<File>,
    pub(super) picture_links: Vec<(Range<usize>, String)>,
}

pub struct Command {
    /// Its block's name, or else its number.
    pub name: String,
    /// Without the program's name.
    pub words: Vec<String>,
    pub origin: Origin,
}

/// A block of the study.
pub(super) struct Fence {
    pub range: Range<usize>,
    pub origin: Origin,
    /// What each further line needs before it to stay within the same list or quotation.
    pub indent: String,
    pub show: Show,
    /// The place of its command, which is another block's unless it `has_command`.
    pub command: usize,
    pub has_command: bool,
}

/// A block as it is written.
struct Written {
    range: Range<usize>,
    options: String,
    body: String,
}

impl Command {
    pub fn typed(&self) -> String {
        let is_plain = |word: &str| word.chars().all(|c| c.is_alphanumeric() || "-_=.,:/+".contains(c));
        let quoted =
            self.words.iter().map(|word| if is_plain(word) { word.into() } else { shell_words::quote(word) });
        format!("randori {}", quoted.collect::<Vec<_>>().join(" "))
    }
}

impl Study {
    pub fn load(path: &Path) -> Result<Study, Error> {
        let text = without_html(inputs::text(path)?.replace("\r\n", "\n").replace('\r', "\n"));
        let line_starts: Vec<usize> = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        let origin = |at: usize| {
            Origin::place(&format!(
                "{}:{}",
                path.display(),
                line_starts.partition_point(|&start| start <= at) + 1
            ))
        };
        let stem = path.file_stem().unwrap_or_default().to_string_lossy().into();
        let (commands, fences, figures, pictures, picture_links) = Default::default();
        let mut study =
            Study { stem, commands, text: text.clone(), fences, figures, pictures, picture_links };
        let (mut blocks, mut code, mut problems) = (Vec::new(), Vec::new(), Vec::new());

        let mut events = parser(&text).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let mut words_until = |end: TagEnd| -> String {
                let within =
                    events.by_ref().map(|(event, _)| event).take_while(|event| *event != Event::End(end));
                within
                    .filter_map(
                        |event| if let Event::Text(text) = event { Some(text.to_string()) } else { None },
                    )
                    .collect()
            };
            match event {
                Event::Code(_) => code.push(range),
                Event::Start(tag @ Tag::CodeBlock(_)) => {
                    let body = words_until(TagEnd::CodeBlock);
                    blocks.extend(options_of(&tag).map(|it| Written {
                        range: range.clone(),
                        options: it.into(),
                        body,
                    }));
                    code.push(range);
                }
                Event::Start(Tag::Image { dest_url, .. })
                    if !dest_url.contains("://") && !dest_url.starts_with("data:") =>
                {
                    let file = path.with_file_name("").join(dest_url.replace("%20", " "));
                    let (caption, origin) = (words_until(TagEnd::Image), origin(range.start));
                    problems.extend(study.add_picture(&file, &caption, range, &origin).err());
                }
                _ => {}
            }
        }

        let mut names = HashMap::new();
        for block in blocks {
            let origin = origin(block.range.start);
            problems.extend(study.add_block(block, origin, &mut names).err());
        }
        // The figures of a faulty block would only repeat its fault.
        Error::unless_empty(problems)?;
        let mut problems = Vec::new();
        for range in braces(&text, &code) {
            match Figure::parse(&text, range.clone(), origin(range.start), &names) {
                Ok(figure) => study.figures.push(figure),
                Err(problem) => problems.push(problem),
            }
        }
        Error::unless_empty(problems).map(|()| study)
    }

    fn add_picture(
        &mut self,
        file: &Path,
        caption: &str,
        range: Range<usize>,
        origin: &Origin,
    ) -> Result<(), Problem> {
        let extension = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        if page::media_type(&extension).is_none() {
            let problem =
                Problem::new(origin, format!("{} is no picture that a page can show", file.display()));
            return Err(problem.help("Use a PNG, JPEG, GIF, WebP or SVG file."));
        }
        let name = format!("picture.{}.{extension}", self.pictures.len() + 1);
        self.picture_links.push((range, format!("![{}]({name})", markdown::inline(caption))));
        self.pictures.push(File::new(name, inputs::bytes(file, origin)?));
        Ok(())
    }

    /// `names` has the place of each named command so far.
    fn add_block(
        &mut self,
        block: Written,
        origin: Origin,
        names: &mut HashMap<String, usize>,
    ) -> Result<(), Problem> {
        let refuse = |why: String, help: &str| Err(Problem::new(&origin, why).help(help));
        let mut options = HashMap::new();
        // People put a space after a comma, or around the equals sign.
        let tidy = block.options.to_lowercase().replace(['"', '\''], "");
        let tidy = tidy.split_whitespace().collect::<Vec<_>>().join(" ");
        for option in tidy.replace(", ", ",").replace(" =", "=").replace("= ", "=").split_whitespace() {
            let Some((key, value)) = option.split_once('=').filter(|(key, _)| OPTIONS.contains(key)) else {
                let help = "Write name=NAME, show=PARTS or from=NAME after `randori`, and the command on the next line.";
                return refuse(format!("`{}` is no option of a block", words::short(option)), help);
            };
            if options.insert(key.to_owned(), value.to_owned()).is_some() {
                return refuse(
                    format!("the block has `{key}` twice"),
                    "Keep one. Parts go in one list: show=verdict,charts.",
                );
            }
        }
        let (words, show) = (words_of(&block.body, &origin)?, Show::parse(options.get("show"), &origin)?);
        let (has_command, mut command) = (!words.is_empty(), self.commands.len());
        match options.get("from") {
            Some(_) if has_command => {
                return refuse(
                    "the block has both `from` and a command".into(),
                    "Leave it empty to show more of that block.",
                );
            }
            Some(name) => match names.get(name) {
                Some(&place) => command = place,
                None => {
                    let help = did_you_mean(name, self.commands.iter().map(|command| command.name.as_str()));
                    return refuse(format!("no block before this is named `{}`", words::short(name)), &help);
                }
            },
            None if !has_command => {
                return refuse(
                    "the block is empty".into(),
                    "Put one command in it, such as `run duel.toml`.",
                );
            }
            None => {
                let name = options.get("name").cloned().unwrap_or((command + 1).to_string());
                self.commands.push(Command { name, words, origin: origin.clone() });
            }
        }
        if let Some(name) = options.get("name") {
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || c == '_')
                && name.starts_with(char::is_alphabetic);
            if !is_plain || name.chars().count() > LONGEST_NAME {
                let help = format!(
                    "Use up to {LONGEST_NAME} letters, digits and underscores, and begin with a letter."
                );
                return refuse(format!("`{}` cannot be a block's name", words::short(name)), &help);
            }
            if names.insert(name.clone(), command).is_some() {
                return refuse(
                    format!("two blocks are named `{name}`"),
                    &format!("To show more of the first, write from={name}."),
                );
            }
        }
        let before = self.text[..block.range.start].rsplit('\n').next().unwrap_or_default();
        let indent = before.chars().map(|c| if c == '>' || c == '\t' { c } else { ' ' }).collect();
        self.fences.push(Fence { range: block.range, origin, indent, show, command, has_command });
        Ok(())
    }
}

/// A command's words, quoted as for a shell. It may run over several lines, and begin as it would at a prompt.
fn words_of(body: &str, origin: &Origin) -> Result<Vec<String>, Problem> {
    // A backslash ends a line that goes on, or is in a path from Windows.
    let lines: Vec<String> =
        body.lines().map(|line| line.trim_end().trim_end_matches('\\').replace('\\', "/")).collect();
    let mut words = shell_words::split(&lines.join("\n"))
        .map_err(|_| Problem::new(origin, "a quotation mark in the command is never closed"))?;
    for prefix in ["$", LANGUAGE] {
        if words.first().is_some_and(|word| word == prefix) {
            words.remove(0);
        }
    }
    match words
        .iter()
        .find(|word| ["|", "||", "&&", ";", "<", ">", ">>", "$", LANGUAGE].contains(&word.as_str()))
    {
        Some(word) => Err(Problem::new(origin, format!("the command has `{word}` in it"))
            .help("A block holds one of randori's own commands, and no shell runs it.")),
        None => Ok(words),
    }
}

/// From each `{{` to the next brace, outside of `code`, which is in order.
fn braces(text: &str, code: &[Range<usize>]) -> Vec<Range<usize>> {
    let is_code = |at: usize| {
        code.get(code.partition_point(|range| range.end <= at)).is_some_and(|range| range.contains(&at))
    };
    let starts =
        text.match_indices("{{").map(|(at, _)| at).filter(|&at| !is_code(at) && !text[..at].ends_with('\\'));
    starts
        .map(|start| {
            start..text[start + 2..].find(['{', '}']).map_or(text.len(), |length| start + length + 2)
        })
        .collect()
}

/// What was within a block of HTML is Markdown once that is text, and may have more of it.
fn without_html(mut text: String) -> String {
    loop {
        let edits = parser(&text).into_offset_iter().filter_map(|(event, range)| {
            let html = &text[range.clone()];
            match event {
                Event::Html(_) if html.trim_start().starts_with('<') => {
                    Some((range, html.replacen('<', "&lt;", 1)))
                }
                Event::InlineHtml(_) => Some((range, html.replace('<', "&lt;"))),
                _ => None,
            }
        });
        let edits: Vec<_> = edits.collect();
        if edits.is_empty() {
            return text;
        }
        text = spliced(&text, edits);
    }
}
