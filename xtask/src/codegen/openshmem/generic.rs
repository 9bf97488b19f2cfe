//! The type-generic names of C11, which are macros.

use std::collections::{BTreeMap, BTreeSet};

use super::routine::Routine;

const C11: &str = "\
/* What a generic name stands for when it has no form for the argument's type. Calling it does not compile. */
void isomem_unsupported_type(void);
#define ISOMEM_FIRST(first, ...) (first)
#define ISOMEM_SECOND(first, second, ...) (second)

#define shmem_sync(...) _Generic(ISOMEM_FIRST(__VA_ARGS__, 0), shmem_team_t: shmem_team_sync, default: shmem_sync)(__VA_ARGS__)
";

pub fn header(routines: &[Routine]) -> String {
    let macros = forms(routines).into_iter().map(|(name, forms)| c11_macro(name, &forms));
    C11.to_owned() + &macros.collect::<String>()
}

/// Each generic name, with the routines that it chooses among.
pub fn forms(routines: &[Routine]) -> BTreeMap<&str, Vec<&Routine>> {
    // A typedef must not come up beside the type that it names.
    let mut seen = BTreeSet::new();
    let mut forms: BTreeMap<&str, Vec<&Routine>> = BTreeMap::new();
    for routine in routines {
        if let Some(name) = &routine.generic
            && seen.insert((name, routine.has_context, routine.ty.base))
        {
            forms.entry(name).or_default().push(routine);
        }
    }
    forms
}

/// The choice goes by the first pointer, which comes after the team or the context if there is one.
fn c11_macro(name: &str, forms: &[&Routine]) -> String {
    let select = |argument: &str, cases: Vec<String>| {
        format!("_Generic(ISOMEM_{argument}(__VA_ARGS__, 0), {})", cases.join(", "))
    };
    let cases = |has_context| -> Vec<String> {
        forms
            .iter()
            .filter(|form| form.has_context == has_context)
            .flat_map(|form| cases(form))
            .collect()
    };
    let (mut plain, mut with_context) = (cases(false), cases(true));
    if !with_context.is_empty() {
        with_context.push("default: isomem_unsupported_type".into());
        plain.push(format!("\\\n    shmem_ctx_t: {}", select("SECOND", with_context)));
    }
    let argument = if forms[0].parameters[0].name == "team" { "SECOND" } else { "FIRST" };
    format!("#define {name}(...) \\\n    {}(__VA_ARGS__)\n", select(argument, plain))
}

fn cases(form: &Routine) -> Vec<String> {
    let pointer = form
        .parameters
        .iter()
        .find(|parameter| parameter.c.ends_with('*'))
        .expect("a generic routine takes a pointer");
    let mut types = vec![pointer.c.clone()];
    types.extend(pointer.c.strip_prefix("const ").map(str::to_owned));
    types.extend(pointer.may_be_volatile.then(|| format!("volatile {}", pointer.c)));
    types.into_iter().map(|ty| format!("{ty}: {}", form.name)).collect()
}
