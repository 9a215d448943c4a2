//! The book as one HTML page, with its contents and its pictures within it.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use maud::{PreEscaped, html};
use pulldown_cmark::{CowStr, Event, HeadingLevel, Tag, TagEnd};

use super::dialect::{options_of, parser};
use super::slug;
use crate::report::{File, page};
use crate::text;

struct Heading {
    level: HeadingLevel,
    id: String,
    text: String,
}

pub fn media_type(extension: &str) -> Option<&str> {
    match extension {
        "png" | "gif" | "webp" | "jpeg" => Some(extension),
        "jpg" => Some("jpeg"),
        "svg" => Some("svg+xml"),
        _ => None,
    }
}

/// `quoted` has the HTML of each of the study's blocks, in order.
pub fn render(study: &str, stem: &str, quoted: Vec<String>, pictures: &[File]) -> String {
    let mut events = made_safe(study, quoted, pictures);
    let mut headings = name_headings(&mut events);
    let has_title =
        matches!(events.first(), Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })));
    let title = if has_title { headings.remove(0).text } else { stem.into() };
    // The contents stand after the introduction, if there is one.
    let is_heading = |event: &Event| matches!(event, Event::Start(Tag::Heading { .. }));
    let sections = (usize::from(has_title)..events.len()).find(|&at| is_heading(&events[at]));
    let sections = events.split_off(sections.unwrap_or(events.len()));
    let [introduction, sections] = [events, sections].map(|events| {
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events.into_iter());
        PreEscaped(html)
    });
    let top = headings.iter().map(|heading| heading.level as usize).min().unwrap_or_default();
    let body = html! {
        div.book {
            main {
                (introduction)
                @if !headings.is_empty() {
                    nav aria-label="Contents" {
                        strong { "Contents" }
                        @for heading in headings.iter().filter(|heading| heading.level as usize <= top + 1) {
                            a.minor[heading.level as usize > top] href={"#" (heading.id)} { (heading.text) }
                        }
                    }
                }
                (sections)
            }
        }
    };
    page::document(&title, include_str!("page.css"), body)
}

/// The study's events, with its blocks replaced, and nothing that runs a script or needs a network.
fn made_safe<'a>(study: &'a str, quoted: Vec<String>, pictures: &[File]) -> Vec<Event<'a>> {
    let (mut source, mut quoted, mut events) = (parser(study), quoted.into_iter(), Vec::new());
    let mut picture_ends = Vec::new();
    while let Some(event) = source.next() {
        match event {
            Event::Start(tag) if options_of(&tag).is_some() => {
                source.find(|event| *event == Event::End(TagEnd::CodeBlock));
                events.push(Event::Html(quoted.next().unwrap_or_default().into()));
            }
            Event::Start(Tag::Link { link_type, dest_url, title, id }) => {
                events.push(Event::Start(Tag::Link { link_type, dest_url: harmless(dest_url), title, id }));
            }
            Event::Start(Tag::Image { link_type, dest_url, title, id }) => {
                let own = pictures.iter().find(|file| file.name == *dest_url).and_then(|file| {
                    let kind = media_type(file.name.rsplit('.').next()?)?;
                    Some(format!("data:image/{kind};base64,{}", BASE64_STANDARD.encode(&file.bytes)).into())
                });
                let tag = match own.or_else(|| dest_url.starts_with("data:image/").then(|| dest_url.clone()))
                {
                    Some(dest_url) => Tag::Image { link_type, dest_url, title, id },
                    None => Tag::Link { link_type, dest_url: harmless(dest_url), title, id },
                };
                picture_ends.push(tag.to_end());
                events.push(Event::Start(tag));
            }
            Event::End(TagEnd::Image) => events.extend(picture_ends.pop().map(Event::End)),
            Event::Start(Tag::Table(_)) => {
                events.extend([Event::Html(r#"<div class="scroll table">"#.into()), event])
            }
            Event::End(TagEnd::Table) => events.extend([event, Event::Html("</div>".into())]),
            Event::Text(words) | Event::Html(words) | Event::InlineHtml(words) => {
                let lines: Vec<String> = words.split('\n').map(text::line).collect();
                events.push(Event::Text(lines.join("\n").into()));
            }
            _ => events.push(event),
        }
    }
    events
}

/// A link may lead to a file, a page or a mailbox.
fn harmless(address: CowStr) -> CowStr {
    let scheme = address
        .split_once(':')
        .map(|(scheme, _)| scheme.to_lowercase())
        .filter(|it| !it.contains(['/', '#', '?']));
    if scheme.is_none_or(|scheme| ["http", "https", "mailto"].contains(&scheme.as_str())) {
        address
    } else {
        "#".into()
    }
}

/// Gives each heading the id that a code host would.
fn name_headings(events: &mut [Event]) -> Vec<Heading> {
    let (mut headings, mut seen) = (Vec::new(), HashMap::new());
    for at in 0..events.len() {
        let [Event::Start(Tag::Heading { level, id, .. }), rest @ ..] = &mut events[at..] else { continue };
        let within = rest.iter().take_while(|event| !matches!(event, Event::End(TagEnd::Heading(_))));
        let words =
            within.filter_map(
                |event| if let Event::Text(it) | Event::Code(it) = event { Some(&**it) } else { None },
            );
        let text = text::line(&words.collect::<String>());
        let earlier = seen.entry(slug(&text)).and_modify(|count| *count += 1).or_insert(0);
        let own = if *earlier == 0 { slug(&text) } else { format!("{}-{earlier}", slug(&text)) };
        *id = Some(own.clone().into());
        headings.push(Heading { level: *level, id: own, text });
    }
    headings
}
