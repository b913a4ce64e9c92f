//! The user's own `sbatch` options, read as `getopt_long` will read them.

use super::SlurmError;

const NAMING: &str = "tasks are found again by their job name, index and user; leave it out";
const LOGGING: &str = "the logs are kept in the run folder; leave it out";
const SUBMITTING: &str = "sbatch must submit the run's script and answer at once; leave it out";
const CLUSTERS: &str = "set SLURM_CLUSTERS instead, which squeue reads as well";

/// The options that a run cannot work with: long name, letter and reason.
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

/// The options that ask for nodes or processes, of which a task can use only one.
const ONLY_ONE: [(&str, Option<char>); 2] = [("nodes", Some('N')), ("ntasks-per-node", Some('n'))];
const IDLE: &str = "each task is one process on one node, so the others would idle; leave it out, \
    and ask for more tasks or more workers";

/// Harmless letters that take no value, so that another option may follow in the same word.
const SWITCHES: [char; 4] = ['H', 'O', 's', 'v'];

/// Options that are safe to pass on, one word each.
#[derive(Debug)]
pub(super) struct UserOptions(Vec<String>);

impl UserOptions {
    pub(super) fn new(args: &[String]) -> Result<Self, SlurmError> {
        let mut words = Vec::new();
        let mut args = args.iter().peekable();
        while let Some(arg) = args.next() {
            // sbatch takes a stray word for the script's path, so none is left on its own.
            if !arg.starts_with('-') || arg == "-" || arg == "--" {
                return Err(SlurmError::unusable(arg, "give an option such as --partition=long"));
            }
            let joint = match arg.strip_prefix("--") {
                Some(long) => (!long.contains('=')).then_some("="),
                None => (arg.len() == 2).then_some(""),
            };
            let value = args.next_if(|next| joint.is_some() && !next.starts_with('-'));
            let word = match joint.zip(value) {
                Some((joint, value)) => format!("{arg}{joint}{value}"),
                None => arg.clone(),
            };
            check(&word)?;
            words.push(word);
        }
        Ok(Self(words))
    }

    pub(super) fn set_cpus(&self) -> bool {
        self.have("cpus-per-task", Some('c')) || self.have("cpus-per-gpu", None)
    }

    /// Slurm refuses two kinds of memory request together. `--mem` begins both of these names.
    pub(super) fn set_memory(&self) -> bool {
        self.have("mem-per-cpu", None) || self.have("mem-per-gpu", None)
    }

    pub(super) fn into_words(self) -> Vec<String> {
        self.0
    }

    fn have(&self, long: &str, letter: Option<char>) -> bool {
        self.0.iter().any(|word| may_mean(word, long, letter))
    }
}

/// Refuses an option, with its value, that a run cannot work with.
fn check(word: &str) -> Result<(), SlurmError> {
    if let Some((.., reason)) =
        RESERVED.iter().find(|(long, letter, _)| may_mean(word, long, *letter))
    {
        return Err(SlurmError::unusable(word, reason));
    }
    let count = word.trim_start_matches(|c: char| !c.is_ascii_digit());
    let asks_for_one = count == "1" || count == "1-1";
    if !asks_for_one && ONLY_ONE.iter().any(|(long, letter)| may_mean(word, long, *letter)) {
        return Err(SlurmError::unusable(word, IDLE));
    }
    Ok(())
}

/// Whether `word` gives this option: by its letter, by its name or by the start of its name.
fn may_mean(word: &str, long: &str, letter: Option<char>) -> bool {
    match word.strip_prefix("--") {
        Some(rest) => long.starts_with(rest.split_once('=').map_or(rest, |(name, _)| name)),
        None => letter.is_some_and(|it| word[1..].trim_start_matches(SWITCHES).starts_with(it)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(args: &str) -> Result<UserOptions, SlurmError> {
        UserOptions::new(&Vec::from_iter(args.split(' ').map(String::from)))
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
    fn words_that_are_no_options_are_refused() {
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
            assert_eq!((options.set_cpus(), options.set_memory()), (cpus, memory), "{args}");
        }
    }
}
