use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  source <(dizhu completions bash)
  dizhu completions zsh > ~/.zfunc/_dizhu
  dizhu completions fish > ~/.config/fish/completions/dizhu.fish";

/// Print a script that completes dizhu's commands in a shell
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The shell
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // The generator panics if a write fails, so it does not get the real output.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "dizhu", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
