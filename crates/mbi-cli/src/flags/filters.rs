//! The flags that choose among the starts of a source.

use std::path::PathBuf;

use chess960_balance::{
    Error, ErrorKind, Filter, Values,
    engines::{CommandLine, Nodes},
    pairs::DrawRate,
    parse_sp_list,
    runs::Source,
    starts::Colour,
};
use clap::{ArgGroup, Args};

use super::{EstimatesArg, PairsOnly, StartsOnly, ValuesArgs, headings};
use crate::{App, Cli, refuse, text::count_of};

/// A source of values, and the filters that choose among its starts.
#[derive(Args)]
#[command(group = ArgGroup::new("file_to_read").multiple(true))]
pub(crate) struct FilterArgs<C: Cli> {
    #[command(flatten)]
    start_filters: StartsOnly<StartFilters, C>,
    #[command(flatten)]
    common: CommonFilters,
    #[command(flatten)]
    pair_filters: PairsOnly<PairFilters, C>,
    #[command(flatten)]
    estimates: PairsOnly<EstimatesArg, C>,
    #[command(flatten)]
    pub(crate) values: ValuesArgs<C>,
}

/// The filters that only `mbi-eval` has.
#[derive(Default, PartialEq, Args)]
#[command(next_help_heading = headings::FILTERS)]
struct StartFilters {
    /// Only starts with at least this MBI, where 100 is the fairest
    #[arg(long, value_name = "N")]
    min_mbi: Option<u8>,
    /// Only starts with at least this consensus, where 100 is the fairest. For a run of your own,
    /// also give --consensus
    #[arg(long, value_name = "N")]
    min_consensus: Option<u8>,
    /// Only starts with at most this consensus, to get lopsided ones
    #[arg(long, value_name = "N")]
    max_consensus: Option<u8>,
}

/// The filters that only `mbi-asym` has.
#[derive(Default, PartialEq, Args)]
#[command(next_help_heading = headings::FILTERS)]
struct PairFilters {
    /// Only pairs whose draw rate lies in this range, in per cent, which is how Stockfish's test
    /// books are chosen. The rate is Stockfish's model of its own games, and follows from a pair's
    /// value. Real games end in far fewer draws
    #[arg(long, value_name = "LO-HI")]
    draw_rate: Option<DrawRate>,
}

/// The filters that both programs have.
#[derive(Default, PartialEq, Args)]
#[command(next_help_heading = headings::FILTERS)]
struct CommonFilters {
    /// Only starts in which White has one of these back ranks, such as 518 or 0-9,RNBKQBNR
    #[arg(long, value_name = "LIST")]
    white: Option<String>,
    /// Only starts in which Black has one of these back ranks
    #[arg(long, value_name = "LIST")]
    black: Option<String>,
    /// Only starts in which one side is better by at least this many centipawns (100 is about a
    /// pawn)
    #[arg(long, value_name = "CP")]
    min_edge: Option<u32>,
    /// Only starts in which neither side is better by more than this many centipawns
    #[arg(long, value_name = "CP")]
    max_edge: Option<u32>,
    /// Only starts that were searched with at least this many nodes [default for books and draws of
    /// pairs: the nodes of the last stage]
    #[arg(long, value_name = "N")]
    min_nodes: Option<Nodes>,
    /// Only starts in which this side is better, however slightly
    #[arg(long, value_name = "white|black", value_parser = parse_colour)]
    favours: Option<Colour>,
    /// Only starts whose back ranks differ from RNBQKBNR in at least this many squares
    #[arg(long, value_name = "N")]
    unlike_classical: Option<u8>,
    /// Leave out these starts, such as 518,534 or R??????R or 518/534. A single back rank is left
    /// out for both White and Black
    #[arg(long, value_name = "LIST")]
    exclude: Vec<String>,
    /// Leave out the starts in this table, PGN file or event; may be repeated
    #[arg(long, value_name = "FILE", group = "file_to_read")]
    exclude_file: Vec<PathBuf>,
}

/// What the chosen starts are for, which decides whether the library's default filters apply.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Purpose {
    /// A draw, an event or a book. By default these take only some pairs, such as those that were
    /// searched at full depth.
    List,
    /// An exported table, which by default has every row.
    Table,
}

/// Parses `white` or `black`, in any letter case.
pub(crate) fn parse_colour(text: &str) -> Result<Colour, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "white" => Ok(Colour::White),
        "black" => Ok(Colour::Black),
        _ => Err("give white or black"),
    }
}

impl<C: Cli> FilterArgs<C> {
    /// Returns whether any filter or `--estimates` was given.
    pub(crate) fn is_given(&self) -> bool {
        self.uses_estimates()
            || *self.start_filters != StartFilters::default()
            || *self.pair_filters != PairFilters::default()
            || self.common != CommonFilters::default()
    }

    /// Returns whether `--estimates` was given.
    pub(crate) fn uses_estimates(&self) -> bool {
        self.estimates.is_given
    }

    /// Loads the values to choose from, and builds the filter. `credit` names the author of a
    /// table.
    pub(crate) fn load(
        &self,
        app: &App,
        purpose: Purpose,
        credit: Option<String>,
    ) -> Result<(Values, Filter), Error> {
        let mut named = self.values.source.named_source(credit);
        if self.uses_estimates() {
            if self.values.source.has_table() {
                return refuse(ErrorKind::InvalidSetting, "give either --estimates or --table");
            }
            named = Some(Source::Estimates);
        }

        let values = self.values.apply(app.sources(named)?)?.values_to_choose_from()?;
        app.report_on_values(&values)?;
        app.warn_if_subset(&values);

        let filter = self.exclude_files(app, &values, self.build_filter()?, purpose)?;
        Ok((values, filter))
    }

    /// Extends `filter` by each `--exclude-file`, and notes how many starts each file removes.
    fn exclude_files(
        &self,
        app: &App,
        values: &Values,
        mut filter: Filter,
        purpose: Purpose,
    ) -> Result<Filter, Error> {
        if self.common.exclude_file.is_empty() {
            return Ok(filter);
        }
        let count_starts = |filter: &Filter| match purpose {
            Purpose::List => values.count(&values.with_defaults(filter)),
            Purpose::Table => values.count(filter),
        };

        // Repeated flags such as `--key` go to the command's files in turn, and `--table` is the
        // first.
        let source = &self.values.source;
        let first_index = if source.has_table() { 1 } else { 0 };

        let mut count_before = count_starts(&filter)?;
        for (file_index, file) in (first_index..).zip(&self.common.exclude_file) {
            let list = values.starts_named_in(file, &source.keys.options(file_index))?;
            app.report_on_list(&list);
            filter = filter.exclude_list(&list);

            let count_after = count_starts(&filter)?;
            let removed = count_of(count_before - count_after, "start");
            app.note(format!("leaving out {removed} from {}", file.display()));
            count_before = count_after;
        }
        Ok(filter)
    }

    /// Builds the filter from all flags but `--exclude-file`.
    fn build_filter(&self) -> Result<Filter, Error> {
        let common = &self.common;
        let mut filter = Filter::new()
            .min_mbi(self.start_filters.min_mbi)
            .min_consensus(self.start_filters.min_consensus)
            .max_consensus(self.start_filters.max_consensus)
            .draw_rate(self.pair_filters.draw_rate)
            .min_edge(common.min_edge)
            .max_edge(common.max_edge)
            .min_nodes(common.min_nodes)
            .favours(common.favours)
            .unlike_classical(common.unlike_classical);
        if let Some(list) = &common.white {
            filter = filter.side(Colour::White, parse_sp_list(list)?);
        }
        if let Some(list) = &common.black {
            filter = filter.side(Colour::Black, parse_sp_list(list)?);
        }

        let excluded = common.exclude.iter().flat_map(|list| list.split(','));
        for item in excluded.filter(|item| !item.trim().is_empty()) {
            filter = if item.contains('/') {
                filter.exclude_pairs([C::PROGRAM.parse_start(item)?])
            } else {
                filter.exclude_ranks(parse_sp_list(item)?)
            };
        }
        Ok(filter)
    }

    /// Appends the filters to a command line that repeats the current one.
    pub(crate) fn append_flags(&self, command: &mut CommandLine) {
        // The patterns name every field, so that a new filter cannot be forgotten here.
        let StartFilters { min_mbi, min_consensus, max_consensus } = *self.start_filters;
        let PairFilters { draw_rate } = *self.pair_filters;
        let CommonFilters {
            white,
            black,
            min_edge,
            max_edge,
            min_nodes,
            favours,
            unlike_classical,
            exclude,
            exclude_file,
        } = &self.common;

        command
            .flag_if_set("white", white.as_ref())
            .flag_if_set("black", black.as_ref())
            .flag_if_set("min-mbi", min_mbi)
            .flag_if_set("min-consensus", min_consensus)
            .flag_if_set("max-consensus", max_consensus)
            .flag_if_set("min-edge", *min_edge)
            .flag_if_set("max-edge", *max_edge)
            .flag_if_set("min-nodes", *min_nodes)
            .flag_if_set("favours", favours.map(|colour| colour.to_string().to_lowercase()))
            .flag_if_set("draw-rate", draw_rate)
            .flag_if_set("unlike-classical", *unlike_classical);
        for list in exclude {
            command.flag("exclude", list);
        }
        for file in exclude_file {
            command.flag("exclude-file", file.display());
        }
    }
}
