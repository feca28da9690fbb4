//! The log and the picture of the learning curve.

use plotters::coord::Shift;
use plotters::prelude::*;

use crate::Measurement;

const INK: RGBColor = RGBColor(23, 112, 82);

pub(crate) fn csv(measurements: &[Measurement]) -> String {
    let row = |m: &Measurement| {
        let Measurement { games, seconds, wp, wp_margin, adp, adp_margin, critic_error } = m;
        format!(
            "{games},{seconds:.1},{wp:.4},{wp_margin:.4},{adp:.3},{adp_margin:.3},{critic_error:.4}\n"
        )
    };
    let rows: String = measurements.iter().map(row).collect();
    format!("games,seconds,wp,wp_margin,adp,adp_margin,critic_error\n{rows}")
}

/// WP and ADP side by side, each with its 95% band.
pub(crate) fn svg(measurements: &[Measurement]) -> String {
    let mut svg = String::new();
    let page = SVGBackend::with_string(&mut svg, (900, 340)).into_drawing_area();
    let (left, right) = page.split_horizontally(450);
    let points = |measure: fn(&Measurement) -> (f64, f64)| -> Vec<_> {
        measurements.iter().map(|m| (m.games as f64, measure(m))).collect()
    };
    page.fill(&WHITE)
        .and_then(|()| {
            panel(&left, "Share of games won against normal", 0.5, &points(|m| (m.wp, m.wp_margin)))
        })
        .and_then(|()| {
            panel(&right, "Mean score against normal", 0.0, &points(|m| (m.adp, m.adp_margin)))
        })
        .and_then(|()| page.present())
        .expect("drawing into a string cannot fail");
    drop((left, right, page));
    svg
}

/// `points` are the games so far, a mean and its margin. `even` is the mean of an even match.
fn panel(
    area: &DrawingArea<SVGBackend, Shift>,
    title: &str,
    even: f64,
    points: &[(f64, (f64, f64))],
) -> Result<(), DrawingAreaErrorKind<std::io::Error>> {
    let edge = |side: f64| {
        points.iter().map(move |(games, (mean, margin))| (*games, mean + side * margin))
    };
    let lowest = edge(-1.0).fold(even - 0.01, |lowest, (_, y)| y.min(lowest));
    let highest = edge(1.0).fold(even + 0.01, |highest, (_, y)| y.max(highest));
    let games = points.last().map_or(1.0, |(games, _)| *games);
    let mut chart = ChartBuilder::on(area)
        .caption(title, ("sans-serif", 19))
        .margin(16)
        .x_label_area_size(42)
        .y_label_area_size(44)
        .build_cartesian_2d(0.0..games * 1.02, lowest..highest)?;
    let short = |games: &f64| match *games {
        1e6.. => format!("{}M", games / 1e6),
        1e3.. => format!("{}k", games / 1e3),
        _ => games.to_string(),
    };
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .label_style(("sans-serif", 15))
        .x_labels(8)
        .x_desc("games of self-play")
        .x_label_formatter(&short)
        .y_label_formatter(&|y| format!("{y:.2}"))
        .draw()?;
    let band: Vec<_> = edge(1.0).chain(edge(-1.0).rev()).collect();
    chart.draw_series([Polygon::new(band, INK.mix(0.15))])?;
    chart.draw_series([PathElement::new([(0.0, even), (games * 1.02, even)], BLACK.mix(0.4))])?;
    chart.draw_series([PathElement::new(edge(0.0).collect::<Vec<_>>(), INK.stroke_width(2))])?;
    chart.draw_series(edge(0.0).map(|point| Circle::new(point, 3, INK.filled())))?;
    Ok(())
}
