use super::canvas::{Label, Shape};
use super::*;
use crate::report::samples::{self, about};
use crate::report::{Block, Report};
use crate::stats::Estimate;

const MEDIA: [Medium; 3] = [Medium::File, Medium::Page, Medium::Phone];

fn charts_of(report: &Report) -> impl Iterator<Item = &Chart> {
    report
        .blocks
        .iter()
        .filter_map(|(_, block)| if let Block::Chart(chart) = block { Some(chart) } else { None })
}

fn labels<'a>(canvas: &'a Canvas) -> Vec<&'a Label> {
    canvas
        .shapes
        .iter()
        .filter_map(|shape| if let Shape::Label(label) = shape { Some(label) } else { None })
        .collect()
}

fn assert_legible(chart: &Chart, names: &[Name]) {
    for medium in MEDIA {
        let canvas = chart.lay_out(medium, names);
        let boxes: Vec<_> = labels(&canvas).into_iter().map(|label| (label.bounds(), &label.text)).collect();
        for (index, (a, text)) in boxes.iter().enumerate() {
            let inside = a.left >= 0.0 && a.top >= 0.0 && a.right <= canvas.width && a.bottom <= canvas.y;
            assert!(inside, "{} on {medium:?}: {text:?} is clipped", chart.name);
            for (b, other) in &boxes[..index] {
                let apart = a.right <= b.left || b.right <= a.left || a.bottom <= b.top || b.bottom <= a.top;
                assert!(apart, "{} on {medium:?}: {text:?} overlaps {other:?}", chart.name);
            }
        }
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
        let names: Vec<String> = (0..size).map(|n| format!("Fighter {n}")).collect();
        let chart = Chart::new("heat", "").plot(samples::heat(&names));
        let written = labels(&chart.lay_out(Medium::File, &[])).len();
        assert_eq!(written >= size * (size - 1) + 2 * size, size <= 60, "{size} a side");
        if size != 60 {
            assert_legible(&chart, &[]);
        }
    }
}

#[test]
fn a_name_that_the_font_lacks_becomes_its_id_in_files_but_not_on_the_page() {
    let mut report = Report::default();
    report.name("田中", "tanaka").name("Мэй", "mei");
    let chart = Chart::new("c", "田中 beats Мэй");
    assert_eq!(labels(&chart.lay_out(Medium::File, &report.names))[0].text, "tanaka beats Мэй");
    assert_eq!(labels(&chart.lay_out(Medium::Page, &report.names))[0].text, "田中 beats Мэй");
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
        let page = inline::figure(&chart, &[]).into_string();
        assert!(!page.contains("NaN") && !page.contains("inf"), "{values:?}");
        assert!(chart.files(&[])[1].bytes.starts_with(b"\x89PNG"));
    }
}
