//! A row of the table, and the routines that it stands for.

use super::types::{self, Type};

/// In the texts, `{N}` is a type's name, and `{T}` is the type itself. In `rust`, `{B}` is
/// an array of as many bytes. In `inline`, `{SIZE}` is its size. `{CTX}` is the context.
#[derive(Clone, Default)]
pub struct Row {
    types: Vec<Type>,
    prototype: String,
    rust: Option<String>,
    inline: Option<String>,
    has_context: bool,
    is_generic: bool,
}

/// `prototype` is C, in which the result `status` is an `int` that is 0 on success, and a `volatile` parameter is one
/// whose argument may be. `rust` gives a `Result`.
pub fn row(types: &[&str], prototype: impl Into<String>, rust: impl Into<String>) -> Row {
    Row { rust: Some(rust.into()), ..handwritten(types, prototype) }
}

/// A row whose entry points are not generated.
pub fn handwritten(types: &[&str], prototype: impl Into<String>) -> Row {
    Row { types: types::named(types), prototype: prototype.into(), ..Row::default() }
}

impl Row {
    /// Adds the forms that take a context.
    pub fn contexts(self) -> Self {
        Self { has_context: true, ..self }
    }

    /// Adds the C11 macro and the C++ overloads, whose name has no type.
    pub fn generic(self) -> Self {
        Self { is_generic: true, ..self }
    }

    /// Adds an inline definition. `{CALL}` in `body` calls the library and returns.
    pub fn inline(self, body: impl Into<String>) -> Self {
        Self { inline: Some(body.into()), ..self }
    }

    /// Inlines `instruction`, where `at` points to `count` elements at `address` on the target.
    pub fn direct(self, address: &str, count: &str, instruction: &str) -> Self {
        self.direct_if("1", address, count, instruction)
    }

    /// Like [`direct`](Self::direct), with a further condition.
    pub fn direct_if(self, provided: &str, address: &str, count: &str, instruction: &str) -> Self {
        self.inline(format!(
            "ISOMEM_REACH(isomem_direct, {{CTX}}, {{T}}, {address}, {count}, {{SIZE}}, {provided}, {instruction}, {{CALL}})"
        ))
    }

    /// Marks a [`direct`](Self::direct) routine as one that waits for a value, with which a program may poll.
    pub fn reading(self) -> Self {
        Self {
            inline: self.inline.map(|body| body.replace("isomem_direct,", "isomem_direct_reads,")),
            ..self
        }
    }

    /// Starts the inline definition with the declaration `local`.
    pub fn declaring(self, local: &str) -> Self {
        Self { inline: self.inline.map(|body| format!("{local}; {body}")), ..self }
    }

    pub fn routines(&self) -> impl Iterator<Item = Routine> {
        let forms = &[false, true][..1 + usize::from(self.has_context)];
        forms.iter().flat_map(move |&form| self.types.iter().map(move |&ty| self.routine(ty, form)))
    }

    fn routine(&self, ty: Type, has_context: bool) -> Routine {
        let (head, parameters) = self.prototype.split_once('(').expect("a row has a prototype");
        let head = Declaration::parse(head, ty);
        let parameters = has_context
            .then_some("shmem_ctx_t ctx")
            .into_iter()
            .chain(parameters.trim_end_matches(')').split(", ").filter(|&text| text != "void"))
            .map(|text| Declaration::parse(text, ty));
        let name = head.name.replace("{N}", ty.name);
        let context = |default| if has_context { "ctx" } else { default };
        Routine {
            name: if has_context { name.replacen('_', "_ctx_", 1) } else { name },
            generic: self.is_generic.then(|| head.name.replace("{N}_", "")),
            result: head,
            parameters: parameters.collect(),
            rust: self.rust.as_ref().map(|rust| {
                rust.replace("{CTX}", context("ContextHandle::DEFAULT"))
                    .replace("{T}", ty.rust)
                    .replace("{B}", &format!("[u8; {}]", ty.size))
            }),
            inline: self.inline.as_ref().map(|body| {
                body.replace("{CTX}", context("SHMEM_CTX_DEFAULT"))
                    .replace("{T}", ty.c)
                    .replace("{SIZE}", &ty.size.to_string())
            }),
            has_context,
            ty,
        }
    }
}

/// A name with its type in both languages.
pub struct Declaration {
    pub name: String,
    /// It ends in a space or a `*`, so that the name may follow.
    pub c: String,
    pub rust: String,
    pub is_status: bool,
    /// Whether it is a pointer to flags or a lock, which were volatile before OpenSHMEM 1.4. `c` lacks the qualifier.
    pub may_be_volatile: bool,
}

impl Declaration {
    fn parse(text: &str, ty: Type) -> Self {
        let (text, may_be_volatile) =
            text.strip_prefix("volatile ").map_or((text, false), |rest| (rest, true));
        let (c, name) = text.split_at(text.rfind([' ', '*']).map_or(0, |last| last + 1));
        Self {
            name: name.into(),
            c: c.replace("{T}", ty.c).replace("status", "int"),
            rust: rust_type(c.trim(), ty),
            is_status: c == "status ",
            may_be_volatile,
        }
    }

    /// Its name in the headers.
    pub fn c_name(&self) -> String {
        if self.name == "..." { self.name.clone() } else { reserved(&self.name) }
    }
}

/// A name that no program may give to a macro (C11, 7.1.3).
fn reserved(name: &str) -> String {
    format!("_{}", name.to_lowercase())
}

fn rust_type(c: &str, ty: Type) -> String {
    if let Some(target) = c.strip_suffix('*').map(str::trim) {
        let (kind, target) =
            target.strip_prefix("const ").map_or(("mut", target), |t| ("const", t));
        return format!("*{kind} {}", rust_type(target, ty));
    }
    match c {
        "{T}" => ty.rust,
        "" | "void" | "shmem_ctx_session_config_t" => "c_void",
        "ISOMEM_NORETURN void" => "c_void",
        "char" => "c_char",
        "int" | "status" => "c_int",
        "long" => "c_long",
        "double" => "f64",
        "size_t" => "usize",
        "ptrdiff_t" => "isize",
        "uint64_t" => "u64",
        "shmem_ctx_t" => "ContextHandle",
        "shmem_team_t" => "TeamHandle",
        "shmem_team_config_t" => "TeamConfig",
        "shmemx_all_gather_t" => "Option<AllGatherFn>",
        _ => panic!("the table has the unknown C type {c:?}"),
    }
    .into()
}

/// One function of the library.
pub struct Routine {
    pub name: String,
    pub generic: Option<String>,
    pub result: Declaration,
    pub parameters: Vec<Declaration>,
    pub rust: Option<String>,
    pub inline: Option<String>,
    pub has_context: bool,
    pub ty: Type,
}

impl Routine {
    pub fn returns_value(&self) -> bool {
        self.result.rust != "c_void"
    }

    /// Its C prototype, under `name`.
    pub fn prototype(&self, name: &str) -> String {
        self.result.c.clone() + &self.signature(name, |parameter| parameter.c.clone())
    }

    /// The prototype without the result, where `type_of` gives each parameter's type.
    pub fn signature(&self, name: &str, type_of: impl Fn(&Declaration) -> String) -> String {
        let list = self.list(|parameter| type_of(parameter) + &parameter.c_name());
        format!("{name}({})", if list.is_empty() { "void" } else { &list })
    }

    /// C code of the table, with its parameters and locals under their names in the headers.
    pub fn with_reserved_names(&self, code: &str) -> String {
        let is_boundary = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let is_variable = |word: &str| {
            ["at", "old", "value"].contains(&word)
                || self.parameters.iter().any(|it| it.name == word)
        };
        let rename = |piece: &str| match piece.trim_end_matches(is_boundary) {
            word if is_variable(word) => reserved(word) + &piece[word.len()..],
            _ => piece.to_owned(),
        };
        code.split_inclusive(is_boundary).map(rename).collect()
    }

    /// A C statement that passes its arguments on to `callee`, and returns what that does.
    pub fn forward(&self, callee: &str) -> String {
        self.forward_as(callee, Declaration::c_name)
    }

    /// The same, where `argument` gives what is passed for each parameter.
    pub fn forward_as(&self, callee: &str, argument: impl Fn(&Declaration) -> String) -> String {
        let arguments = self.list(argument);
        format!("{}{callee}({arguments})", if self.returns_value() { "return " } else { "" })
    }

    fn list(&self, show: impl Fn(&Declaration) -> String) -> String {
        self.parameters.iter().map(show).collect::<Vec<String>>().join(", ")
    }
}
