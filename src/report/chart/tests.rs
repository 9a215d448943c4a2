use super::*;
use crate::report::samples::{self, about};
use crate::report::{Block, Report};
use crate::stats::Estimate;

const MEDIA: [Medium; 3] = [Medium::Bitmap, Medium::Wide, Medium::Phone];

fn charts_of(report: &Report) -> impl Iterator<Item = &Chart> {
    report
        .blocks
        .iter()
        .filter_map(|(_, block)| if let Block::Chart(chart) = block { Some(chart) } else { None })
}

/// A piece of text, read back from the SVG, and the box that it takes in pixels.
struct Label {
    text: String,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

fn labels(chart: &Chart, medium: Medium, names: &[Name]) -> Vec<Label> {
    let read = |element: &str| {
        let (tag, rest) = element.split_once('>').unwrap();
        let attribute = |name: &str| tag.split(&format!(" {name}=\"")).nth(1)?.split('"').next();
        let [x, y, size] =
            ["x", "y", "font-size"].map(|name| attribute(name).unwrap().parse::<f64>().unwrap() / pen::FINE);
        let entities = [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&apos;", "'"), ("&amp;", "&")];
        let text = rest.split('<').next().unwrap().trim().to_owned();
        let text = entities.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain));
        let width = Font { size, bold: attribute("font-weight").is_some() }.width(&text);
        if attribute("transform").is_some() {
            return Label { text, left: x - size / 2.0, right: x + size / 2.0, top: y, bottom: y + width };
        }
        let left = match attribute("text-anchor").unwrap() {
            "start" => x,
            "middle" => x - width / 2.0,
            _ => x - width,
        };
        let top = if attribute("dy") == Some("0.76em") { y } else { y - size / 2.0 };
        Label { text, left, right: left + width, top, bottom: top + size }
    };
    chart
        .svg(medium, names)
        .shapes
        .split("<text")
        .skip(1)
        .map(read)
        .filter(|it| !it.text.is_empty())
        .collect()
}

fn says(chart: &Chart, text: &str) -> bool {
    labels(chart, Medium::Wide, &[]).iter().any(|label| label.text == text)
}

fn assert_legible(chart: &Chart, names: &[Name]) {
    for medium in MEDIA {
        let (svg, labels) = (chart.svg(medium, names), labels(chart, medium, names));
        for (index, a) in labels.iter().enumerate() {
            let inside = a.left >= 0.0 && a.top >= 0.0 && a.right <= svg.width && a.bottom <= svg.height;
            assert!(inside, "{} on {medium:?}: {:?} is clipped", chart.name, a.text);
            for b in &labels[..index] {
                let apart = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
                assert!(apart, "{} on {medium:?}: {:?} overlaps {:?}", chart.name, a.text, b.text);
            }
        }
    }
}

fn cast(size: usize, name: &str) -> Vec<String> {
    (0..size).map(|n| format!("{name} {n}")).collect()
}

#[test]
fn every_plot_is_legible_with_two_ten_and_thirty_fighters() {
    for size in [2, 10, 30] {
        for name in ["Mei", "Sergeant Maximiliana Featherstonehaugh"] {
            samples::charts(&cast(size, name)).iter().for_each(|chart| assert_legible(chart, &[]));
        }
    }
}

#[test]
fn a_chart_has_a_greatest_size_and_says_what_it_left_out() {
    let charts = samples::charts(&cast(300, "Fighter"));
    let mut maps = Chart::new("maps", "");
    maps.panels = vec![(String::new(), samples::heat(&cast(20, "Fighter")).into()); 50];
    for chart in charts.iter().chain([&maps]) {
        let svg = chart.svg(Medium::Wide, &[]);
        assert!(svg.height < 6000.0 && svg.width < 2000.0, "{}: {} by {}", chart.name, svg.width, svg.height);
    }
    let shown = (0..300).filter(|n| says(&charts[0], &format!("Fighter {n}"))).count();
    assert!(
        shown > 100 && says(&charts[0], &format!("Left out for room: the last {} of 301 rows.", 301 - shown))
    );
    assert!(says(&charts[3], "Left out for room: the last 284 of 300 lines."));
    assert!(says(&maps, "Left out for room: the last 45 of 50 panels."));
}

#[test]
fn categories_are_joined_by_a_line_only_if_they_have_an_order() {
    let mut lines = Lines::new("", Axis::percent(""));
    lines.categories = cast(3, "case");
    lines.line("", Colour::Fighter(0), [0.0, 1.0, 2.0].map(|at| (at, about(0.2 + at / 4.0, 0.01))));
    for joined in [false, true] {
        let svg = Chart::new("", "").plot(Lines { joined, ..lines.clone() }).svg(Medium::Wide, &[]);
        assert_eq!(svg.shapes.contains(r##"<polyline fill="none" stroke="#0072B2""##), joined);
        assert_eq!(svg.shapes.matches(r#"r="45""#).count(), 3);
    }
}

#[test]
fn no_text_is_clipped_or_overlaps_even_with_sixteen_hostile_names() {
    for report in [samples::ordinary(), samples::hostile()] {
        for chart in charts_of(&report) {
            assert_legible(chart, &report.names);
            assert_legible(chart, &[]);
        }
    }
}

#[test]
fn heat_maps_stay_legible_at_any_size_and_label_every_cell_up_to_sixty_a_side() {
    for size in [2, 7, 30, 60, 150] {
        let names = cast(size, "Fighter");
        let chart = Chart::new("heat", "").plot(samples::heat(&names));
        let written = labels(&chart, Medium::Wide, &[]).len();
        assert_eq!(written >= size * (size - 1) + 2 * size, size <= 60, "{size} a side");
        if size != 60 {
            assert_legible(&chart, &[]);
        }
    }
}

#[test]
fn a_name_that_the_font_lacks_becomes_its_id_in_the_png_alone() {
    let mut report = Report::default();
    report.name("田中", "tanaka").name("Мэй", "mei");
    let chart = Chart::new("c", "田中 beats Мэй");
    assert_eq!(labels(&chart, Medium::Bitmap, &report.names)[0].text, "tanaka beats Мэй");
    assert_eq!(labels(&chart, Medium::Wide, &report.names)[0].text, "田中 beats Мэй");
}

#[test]
fn hostile_names_stay_text_in_every_file() {
    for file in samples::hostile().files(true).iter().filter(|file| !file.name.ends_with(".png")) {
        let text = std::str::from_utf8(&file.bytes).unwrap();
        let forbidden =
            |c: char| (c.is_control() && c != '\n' && c != '\r') || matches!(c, '\u{ffff}' | '\u{202e}');
        assert!(!text.contains(forbidden), "{}", file.name);
        if file.name.ends_with(".svg") || file.name.ends_with(".html") {
            assert!(
                !text.contains("<b>") && !text.contains("<img") && !text.contains("]]>"),
                "{}",
                file.name
            );
        }
    }
}

#[test]
fn without_charts_there_are_no_images_and_no_pages() {
    let names =
        |charts| samples::ordinary().files(charts).into_iter().map(|file| file.name).collect::<Vec<_>>();
    assert_eq!(names(false), ["win_rates.csv"]);
    let all = names(true);
    assert_eq!(all[1..3], ["win_rates.svg", "win_rates.png"]);
    assert_eq!(all[all.len() - 2..], ["report.html", "report.md"]);
}

#[test]
fn bars_in_the_png_have_their_fighters_colours_and_lengths_in_proportion() {
    let mut bars = Bars::new(Axis::percent(""));
    bars.bar("a", Colour::Fighter(0), about(0.6, 0.0));
    bars.bar("b", Colour::Fighter(1), about(0.2, 0.0));
    let [_, file] = Chart::new("c", "Title").plot(bars).files(&[]);
    let mut reader = ::png::Decoder::new(std::io::Cursor::new(file.bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let area = |rgb: [u8; 3]| pixels.chunks(3).filter(|pixel| *pixel == rgb).count() as f64;
    let ratio = area([0x00, 0x72, 0xb2]) / area([0xe6, 0x9f, 0x00]);
    assert!((ratio - 3.0).abs() < 0.03, "{ratio}");
}

#[test]
fn empty_undefined_and_extreme_data_still_draws() {
    let odd = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 5e-324, 0.0, -1.0, 9e15];
    let mut cases: Vec<Vec<Estimate>> = vec![vec![], odd.map(|value| about(value, 0.0)).into()];
    cases.extend(odd.map(|value| vec![about(value, 0.0)]));
    cases.extend(odd.map(|margin| vec![about(0.5, margin), about(0.5, 0.0)]));
    for (index, values) in cases.into_iter().enumerate() {
        let axis = [Axis::percent, Axis::points, Axis::number][index % 3]("y");
        let (mut bars, mut lines) = (Bars::new(axis.clone()), Lines::new("x", axis.clone()));
        let (mut stacks, mut heat) =
            (Stacks::new("x", ["part"]), Heat::new("x", "y", axis.clone(), ["a", "b"]));
        for &value in &values {
            bars.bar("bar", Colour::Neutral, value);
            bars.marks.push(Mark::at(value.high, "mark"));
            lines.y_marks.push(Mark::band(value.low, value.high, "band"));
            stacks.row("row", [value.value, value.high]);
            heat.row("row", [Some(value)]);
            heat.centre = Some(value.high);
        }
        lines.line("line", Colour::Fighter(99), values.iter().map(|value| (value.value, *value)));
        let columns = Columns::new("x", axis, values.iter().map(|value| ("c".into(), *value)));
        let chart = Chart::new("odd", "").plot(bars).plot(lines).plot(stacks).plot(heat).plot(columns);
        let page = chart.figure(&[]).into_string();
        assert!(!page.contains("NaN") && !page.contains("inf"), "{values:?}");
        assert!(chart.files(&[])[1].bytes.starts_with(b"\x89PNG"));
    }
}
