//! Chaos construction: the solver finds the regions.

use std::sync::Arc;

use itertools::Itertools;

use super::reading::Reading;
use super::{Plugin, Post, Rule, Violation};
use crate::constraint::{Constraint, Partition};
use crate::error::Error;
use crate::layout::{JOINED, Layout, PARTED, Square};
use crate::symbols::Symbol;
use crate::variables::Variable;
use crate::words::counted;

pub const KEY: &str = "chaos";

pub const CHAOS: Plugin = Plugin::new(
    KEY,
    "Divide the board into regions of connected squares, so that each region holds every symbol once.",
    &[],
    "true",
    |settings| {
        let (layout, size) = (settings.layout(), settings.layout().symbols().count());
        if layout.borders().is_none() || settings.loading.is_none() || settings.has("layer") {
            return Err(
                Error::new("`chaos` is a rule of the whole puzzle").with_help("write `chaos = true` under `[rules]`")
            );
        } else if layout.square_count() > Partition::MAX_NODES {
            return Err(Error::new(format!("`chaos` takes a board of up to {} squares", Partition::MAX_NODES)));
        } else if !layout.square_count().is_multiple_of(size) {
            let squares = counted(layout.square_count(), "square");
            return Err(Error::new(format!("{squares} cannot be divided into regions of {size}, one for each symbol")));
        }
        Ok(Box::new(Chaos))
    },
)
.with_reasoning("region-building", 20, "each region is connected, and holds every symbol once")
.finding_regions();

struct Chaos;

impl Rule for Chaos {
    fn post(&self, post: &mut Post<'_>) {
        let layout = post.layout();
        let Some((layer, borders)) = layout.borders() else { return };
        let pairs = borders.iter().chain(post.links.keys()).map(|pair| pair.map(Square::index));
        let partition = Partition::new(layout.square_count(), layout.symbols().count(), pairs.collect(), borders.len());
        let variables = layout.squares().chain(layer.squares()).map(Variable::from).chain(post.links.values().copied());
        post.add(Constraint::Partition { variables: variables.collect(), partition: Arc::new(partition) });
    }

    fn violations(&self, layout: &Layout, filling: &[Option<Symbol>]) -> Vec<Violation> {
        let Some((layer, pairs)) = layout.borders() else { return Vec::new() };
        let (reading, size, mut found) = (Reading::new(layout, filling), layout.symbols().count(), Vec::new());
        let grouped = |pieces: &[usize]| {
            let groups = layout.squares().into_group_map_by(|square| pieces[square.index()]);
            groups.into_values().sorted().collect_vec()
        };
        let joined = layout.pieces(filling, |entry| entry == Some(JOINED));
        for (border, [one, other]) in layer.squares().zip(pairs) {
            if layout.entry(filling, border) == Some(PARTED) && joined[one.index()] == joined[other.index()] {
                let message = format!(
                    "{} are in one region, so there can be no border between them",
                    layout.names(&[*one, *other])
                );
                found.push(Violation::new(message, [border]));
            }
        }
        // Squares that borders close off are one region, if they are as many as one has.
        let enclosed = grouped(&layout.pieces(filling, |entry| entry != Some(PARTED)));
        for area in enclosed.iter().filter(|area| area.len() % size != 0) {
            let (first, count) = (layout.position(area[0]), counted(area.len(), "square"));
            found.push(Violation::new(
                format!("borders close off {count} at {first}, but a region has {size}"),
                &area[..],
            ));
        }
        for region in
            grouped(&joined).into_iter().chain(enclosed.into_iter().filter(|area| area.len() == size)).unique()
        {
            let first = layout.position(region[0]);
            if region.len() > size {
                found.push(Violation::new(format!("the region at {first} has more than {size} squares"), region));
                continue;
            }
            let same = |&[one, other]: &[Square; 2]| {
                reading.value(one).is_some() && reading.value(one) == reading.value(other)
            };
            let twins = region.iter().copied().array_combinations().filter(same);
            found.extend(twins.map(|pair| {
                Violation::new(format!("{} are both in the region at {first}", reading.all_shown(&pair)), pair)
            }));
        }
        found
    }

    fn describe(&self, layout: &Layout) -> String {
        let size = layout.symbols().count();
        format!("Divide the board into regions of {size} connected squares. No symbol repeats in a region.")
    }

    fn title(&self, _: &Layout) -> Option<String> {
        Some("the rule for regions".to_owned())
    }
}
