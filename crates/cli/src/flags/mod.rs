//! A flag for each of the core's options, made from the core's own table.

mod rules;

use std::path::Path;

use clap::builder::PossibleValuesParser;
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use pagelens::Options;
use pagelens::binding::{Field, OPTIONS, Spelling, Task, Type, check_options, set_option};
use serde_json::Value;

use self::rules::RulesFile;
use crate::failure::Stop;
use crate::http::body::decode_document;

const HEADING: &str = "Reading options";
/// The options that hold a whole document, whose flags name a file.
const DOCUMENTS: [&str; 4] = ["rules", "feed", "llms_txt", "since"];

/// The options that the caller gave. Flatten it into a subcommand's arguments.
#[derive(Clone, Debug)]
pub struct OptionFlags(Vec<(&'static str, Value)>);

impl OptionFlags {
    /// The value of the option called `name`, in `snake_case`, if the caller gave one.
    pub fn given(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(option, _)| *option == name).map(|(_, value)| value)
    }

    /// Sets the option called `name`, unless the caller did.
    pub fn assume(&mut self, name: &'static str, value: impl Into<Value>) {
        if self.given(name).is_none() {
            self.0.push((name, value.into()));
        }
    }

    /// The checked options.
    pub fn resolve(&self) -> Result<Options, Stop> {
        self.rules_file().apply(self.without_rules()?)
    }

    fn without_rules(&self) -> Result<Options, Stop> {
        let mut options = Options::default();
        for (name, value) in self.0.iter().filter(|(name, _)| *name != "rules") {
            let flag = Spelling::Flag.spell(name);
            let value = match value.as_str().filter(|_| DOCUMENTS.contains(name)) {
                Some(path) => std::fs::read(path)
                    .map(|bytes| decode_document(&bytes, None).into())
                    .map_err(|cause| Stop::WrongCall(format!("cannot read {path}, given as `{flag}`: {cause}")))?,
                None => value.clone(),
            };
            set_option(&mut options, &flag, &value, Spelling::Flag)?;
        }
        check_options(&options)?;
        Ok(options)
    }

    /// Refuses what `task` would refuse on every page, before any is read.
    pub fn check_for(&self, task: Task) -> Result<(), Stop> {
        task.resolve(&self.without_rules()?)?;
        Ok(())
    }

    pub fn rules_file(&self) -> RulesFile {
        RulesFile::new(self.given("rules").and_then(Value::as_str).map(Path::new))
    }
}

impl clap::Args for OptionFlags {
    fn augment_args(command: Command) -> Command {
        command.args(OPTIONS.iter().flat_map(arguments).map(|argument| argument.help_heading(HEADING)))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self(OPTIONS.iter().filter_map(|option| Some((option.name, given(option, matches)?))).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

fn required(kind: Type) -> Type {
    if let Type::Optional(inner) = kind { *inner } else { kind }
}

fn negated(option: &Field) -> String {
    format!("no_{}", option.name)
}

/// Both `--x` and `--no-x` are accepted for a switch, since subcommands differ in their defaults.
fn arguments(option: &Field) -> Vec<Arg> {
    let named = |id: String| Arg::new(&id).long(id.replace('_', "-"));
    let help = Spelling::Flag.message(option.help.trim());
    let argument = named(option.name.to_owned()).help(&help);
    vec![match required(option.kind) {
        Type::Flag => {
            let off = named(negated(option)).help(format!("The opposite of --{}", option.name.replace('_', "-")));
            let on = argument.overrides_with(negated(option));
            return vec![on.action(ArgAction::SetTrue), off.action(ArgAction::SetTrue)];
        }
        Type::Text if option.name == "rules" => argument.value_name("FILE").help(help + rules::WHERE),
        Type::Text if DOCUMENTS.contains(&option.name) => argument.value_name("FILE"),
        Type::Count => argument.value_name("N").value_parser(value_parser!(u64)),
        Type::Choice(_, words) => argument.value_name("WORD").value_parser(PossibleValuesParser::new(words)),
        Type::List(Type::Choice(_, words)) => {
            let words = PossibleValuesParser::new(*words);
            argument.value_name("WORDS").value_parser(words).value_delimiter(',').action(ArgAction::Append)
        }
        Type::List(_) => argument.value_name("TEXT").action(ArgAction::Append).help(help + " May be repeated."),
        Type::Share | Type::Text | Type::Json | Type::Map | Type::Optional(_) | Type::Record(..) => {
            argument.value_name("TEXT")
        }
    }]
}

fn given(option: &Field, matches: &ArgMatches) -> Option<Value> {
    match required(option.kind) {
        Type::Flag if matches.get_flag(option.name) => Some(true.into()),
        Type::Flag => matches.get_flag(&negated(option)).then_some(false.into()),
        Type::Count => matches.get_one::<u64>(option.name).copied().map(Value::from),
        Type::List(_) => matches.get_many::<String>(option.name).map(|items| items.cloned().collect()),
        _ => matches.get_one::<String>(option.name).cloned().map(Value::from),
    }
}
