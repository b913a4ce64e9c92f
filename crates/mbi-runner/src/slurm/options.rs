//! Checks the user's own `sbatch` options, by reading them as `getopt_long` will.

use super::SlurmError;

// What the error says about each kind of reserved option.
const NAMING: &str = "tasks are found again by their job name, index and user; leave it out";
const LOGGING: &str = "the logs are kept in the run folder; leave it out";
const SUBMITTING: &str = "sbatch must submit the run's script and answer at once; leave it out";
const CLUSTERS: &str = "set SLURM_CLUSTERS instead, which squeue reads as well";

/// The options that a run cannot work with, each as its long name, its letter and the reason.
const RESERVED: [(&str, Option<char>, &str); 14] = [
    ("array", Some('a'), NAMING),
    ("job-name", Some('J'), NAMING),
    ("uid", None, NAMING),
    ("chdir", Some('D'), "tasks run in the directory that they are submitted from; leave it out"),
    ("error", Some('e'), LOGGING),
    ("output", Some('o'), LOGGING),
    ("help", Some('h'), SUBMITTING),
    ("quiet", Some('Q'), SUBMITTING),
    ("test-only", None, SUBMITTING),
    ("usage", None, SUBMITTING),
    ("version", Some('V'), SUBMITTING),
    ("wait", Some('W'), SUBMITTING),
    ("wrap", None, SUBMITTING),
    ("clusters", Some('M'), CLUSTERS),
];

/// The options that request nodes or processes, of which a task can use only one. `--ntasks` is
/// covered as an abbreviation of `--ntasks-per-node`.
const MUST_BE_ONE: [(&str, Option<char>); 2] =
    [("nodes", Some('N')), ("ntasks-per-node", Some('n'))];
/// What the error says if one of the [`MUST_BE_ONE`] options asks for more than one.
const IDLE: &str = "each task is one process on one node, so the others would idle; leave it out, \
    and ask for more tasks or more workers";

/// Harmless short options that take no value, so that another option may follow in the same word.
const SWITCHES: [char; 4] = ['H', 'O', 's', 'v'];

/// Options that are safe to pass on. Each is a single word that includes its value.
#[derive(Debug)]
pub(super) struct UserOptions(Vec<String>);

impl UserOptions {
    /// Joins each option to its value, and refuses those that a run cannot work with.
    pub(super) fn new(args: &[String]) -> Result<Self, SlurmError> {
        let mut words = Vec::new();
        let mut args = args.iter().peekable();
        while let Some(arg) = args.next() {
            // sbatch would take a stray word for the path of the script.
            if !arg.starts_with('-') || arg == "-" || arg == "--" {
                return Err(SlurmError::unusable(arg, "give an option such as --partition=long"));
            }

            let mut word = arg.clone();
            if let Some(separator) = value_separator(arg)
                && let Some(value) = args.next_if(|next| !next.starts_with('-'))
            {
                word += separator;
                word += value;
            }
            check_option(&word)?;
            words.push(word);
        }
        Ok(Self(words))
    }

    /// Whether the user has requested a number of CPUs.
    pub(super) fn sets_cpus(&self) -> bool {
        self.contains("cpus-per-task", Some('c')) || self.contains("cpus-per-gpu", None)
    }

    /// Whether the user has requested memory. Slurm refuses two kinds of memory request together.
    ///
    /// A plain `--mem` is covered as an abbreviation of these names.
    pub(super) fn sets_memory(&self) -> bool {
        self.contains("mem-per-cpu", None) || self.contains("mem-per-gpu", None)
    }

    pub(super) fn into_words(self) -> Vec<String> {
        self.0
    }

    fn contains(&self, long: &str, letter: Option<char>) -> bool {
        self.0.iter().any(|word| may_mean(word, long, letter))
    }
}

/// Returns the text that joins a value to `option`, or `None` if the option already includes one.
fn value_separator(option: &str) -> Option<&'static str> {
    if option.starts_with("--") {
        if option.contains('=') { None } else { Some("=") }
    } else if option.len() == "-x".len() {
        Some("")
    } else {
        None
    }
}

/// Refuses an option, joined to its value, if a run cannot work with it.
fn check_option(word: &str) -> Result<(), SlurmError> {
    for (long, letter, reason) in RESERVED {
        if may_mean(word, long, letter) {
            return Err(SlurmError::unusable(word, reason));
        }
    }

    let count = word.trim_start_matches(|c: char| !c.is_ascii_digit());
    let asks_for_one = count == "1" || count == "1-1";
    if !asks_for_one && MUST_BE_ONE.iter().any(|(long, letter)| may_mean(word, long, *letter)) {
        return Err(SlurmError::unusable(word, IDLE));
    }
    Ok(())
}

/// Whether `word` can be this option: by its letter, its long name or an abbreviation of that name.
fn may_mean(word: &str, long: &str, letter: Option<char>) -> bool {
    if let Some(option) = word.strip_prefix("--") {
        let name = option.split_once('=').map_or(option, |(name, _)| name);
        long.starts_with(name)
    } else {
        let letters = word[1..].trim_start_matches(SWITCHES);
        letter.is_some_and(|letter| letters.starts_with(letter))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(args: &str) -> Result<UserOptions, SlurmError> {
        let args: Vec<String> = args.split(' ').map(String::from).collect();
        UserOptions::new(&args)
    }

    #[test]
    fn values_are_joined_to_their_options() {
        let options = read("-p long --time 5 --hold -Aab --wait-all-nodes=1 --comment=--wrap");
        assert_eq!(
            options.unwrap().into_words(),
            ["-plong", "--time=5", "--hold", "-Aab", "--wait-all-nodes=1", "--comment=--wrap"]
        );
    }

    #[test]
    fn reserved_options_are_refused_in_every_spelling() {
        let spellings =
            ["--array=1", "--array 1", "--arr=1", "-a1", "-a 1", "-vHW", "-H W", "--test", "-Mx"];
        for args in spellings {
            assert!(read(args).is_err(), "{args}");
        }
    }

    #[test]
    fn a_task_gets_one_node_and_one_process() {
        for args in
            ["--nodes=4", "--nodes 1-4", "-N2", "-N 10", "-n4", "--ntasks=2", "--ntasks-per-node 8"]
        {
            assert!(read(args).is_err(), "{args}");
        }
        for args in
            ["--nodes=1", "-N 1", "--nodes=1-1", "-n1", "--nodelist=a2", "--no-requeue", "--nice=5"]
        {
            assert!(read(args).is_ok(), "{args}");
        }
    }

    #[test]
    fn words_that_are_not_options_are_refused() {
        for args in ["job.sh", "--time=5 job.sh", "-p long :", "--", "-", "", "é"] {
            assert!(read(args).is_err(), "{args}");
        }
    }

    #[test]
    fn requests_for_cpus_and_memory_are_noticed() {
        for (args, cpus, memory) in [
            ("-c 4", true, false),
            ("--cpus-per-task=4", true, false),
            ("--mem=1G", false, true),
            ("--mem-per-c 1G", false, true),
            ("--mem-bind=local --cpu-freq=high -Cc", false, false),
        ] {
            let options = read(args).unwrap();
            assert_eq!(options.sets_cpus(), cpus, "{args}");
            assert_eq!(options.sets_memory(), memory, "{args}");
        }
    }
}
