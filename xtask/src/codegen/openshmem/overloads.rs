//! What C++ adds to the C routines: the type-generic names, volatile flags, and `std::complex`.

use super::generic;
use super::routine::{Declaration, Routine};

const PRELUDE: &str = "\
template <bool, class> struct isomem_enable_if {};
template <class _result> struct isomem_enable_if<true, _result> { typedef _result _type; };
template <class, class, class> struct isomem_if_same {};
template <class _both, class _result> struct isomem_if_same<_both, _both, _result> { typedef _result _type; };

inline int shmem_sync(shmem_team_t _team) { return shmem_team_sync(_team); }
";

pub fn header(routines: &[Routine]) -> String {
    let mut lines = Vec::new();
    for routine in routines {
        lines.extend(variant(routine, &routine.name));
    }
    for (name, forms) in generic::forms(routines) {
        let is_declared = |form: &Routine| {
            routines.iter().any(|c| c.name == name && c.prototype(name) == form.prototype(name))
        };
        for form in forms.into_iter().filter(|form| !is_declared(form)) {
            lines.push(format!(
                "inline {} {{ {}; }}\n",
                form.prototype(name),
                form.forward(&form.name)
            ));
            lines.extend(variant(form, name));
        }
    }
    PRELUDE.to_owned() + &lines.concat()
}

/// An overload of `name` for the other types that C++ programs pass to `routine`, if there are any.
fn variant(routine: &Routine, name: &str) -> Option<String> {
    match routine.ty.name {
        "complexf" => Some(for_complex(routine, name, "float")),
        "complexd" => Some(for_complex(routine, name, "double")),
        _ => {
            let flags = routine.parameters.iter().find(|it| it.may_be_volatile)?;
            Some(for_volatile(routine, name, flags))
        }
    }
}

/// It is a template, so that a null pointer goes to the plain routine and is not ambiguous.
fn for_volatile(routine: &Routine, name: &str, flags: &Declaration) -> String {
    let signature = routine.signature(name, |it| {
        if it.may_be_volatile { "volatile _flag *".into() } else { it.c.clone() }
    });
    let call = routine.forward_as(&routine.name, |it| {
        if it.may_be_volatile {
            format!("const_cast<{}>({})", it.c, it.c_name())
        } else {
            it.c_name()
        }
    });
    let (pointer, result) = (&flags.c, routine.result.c.trim());
    format!(
        "template <class _flag> typename isomem_if_same<_flag *, {pointer}, {result}>::_type {signature} {{ {call}; }}\n"
    )
}

/// A template takes `std::complex` without `<complex>`, which is slow to compile and which a program's macros may break.
fn for_complex(routine: &Routine, name: &str, part: &str) -> String {
    let (own, theirs) = (routine.ty.c, format!("_complex<{part}>"));
    let signature = routine.signature(name, |it| match &*it.name {
        // It is never read, and may be null.
        "pWrk" => "void *".into(),
        _ => it.c.replace(own, &theirs),
    });
    let call = routine.forward_as(&routine.name, |it: &Declaration| {
        if it.c.contains(own) {
            format!("reinterpret_cast<{}>({})", it.c, it.c_name())
        } else {
            it.c_name()
        }
    });
    let result = routine.result.c.trim();
    format!(
        "template <template <class> class _complex> \
         typename isomem_enable_if<sizeof({theirs}) == sizeof({own}), {result}>::_type {signature} {{ {call}; }}\n"
    )
}
