//! The specification's tables of types.

/// One row of such a table.
#[derive(Clone, Copy)]
pub struct Type {
    /// As in a routine's name.
    pub name: &'static str,
    pub c: &'static str,
    pub rust: &'static str,
    pub size: usize,
    /// The `name` of the type that this one is a typedef of, or its own.
    pub base: &'static str,
}

const fn plain(name: &'static str, c: &'static str, rust: &'static str, size: usize) -> Type {
    Type { name, c, rust, size, base: name }
}

const fn typedef(name: &'static str, c: &'static str, base: Type) -> Type {
    Type { name, c, ..base }
}

const SCHAR: Type = plain("schar", "signed char", "i8", 1);
const SHORT: Type = plain("short", "short", "i16", 2);
const INT: Type = plain("int", "int", "i32", 4);
const LONG: Type = plain("long", "long", "i64", 8);
const UCHAR: Type = plain("uchar", "unsigned char", "u8", 1);
const USHORT: Type = plain("ushort", "unsigned short", "u16", 2);
const UINT: Type = plain("uint", "unsigned int", "u32", 4);
const ULONG: Type = plain("ulong", "unsigned long", "u64", 8);

const ALL: &[Type] = &[
    plain("float", "float", "f32", 4),
    plain("double", "double", "f64", 8),
    plain("longdouble", "long double", "LongDouble", 16),
    plain("complexf", "isomem_complexf", "Complex32", 8),
    plain("complexd", "isomem_complexd", "Complex64", 16),
    plain("half", "shmemx_half_t", "f16", 2),
    plain("bfloat16", "shmemx_bfloat16_t", "bf16", 2),
    plain("char", "char", "c_char", 1),
    SCHAR,
    SHORT,
    INT,
    LONG,
    plain("longlong", "long long", "i64", 8),
    UCHAR,
    USHORT,
    UINT,
    ULONG,
    plain("ulonglong", "unsigned long long", "u64", 8),
    typedef("int8", "int8_t", SCHAR),
    typedef("int16", "int16_t", SHORT),
    typedef("int32", "int32_t", INT),
    typedef("int64", "int64_t", LONG),
    typedef("uint8", "uint8_t", UCHAR),
    typedef("uint16", "uint16_t", USHORT),
    typedef("uint32", "uint32_t", UINT),
    typedef("uint64", "uint64_t", ULONG),
    typedef("size", "size_t", ULONG),
    typedef("ptrdiff", "ptrdiff_t", LONG),
    plain("mem", "void", "u8", 1),
    plain("8", "void", "[u8; 1]", 1),
    plain("16", "void", "[u8; 2]", 2),
    plain("32", "void", "[u8; 4]", 4),
    plain("64", "void", "[u8; 8]", 8),
    plain("128", "void", "[u8; 16]", 16),
    plain("-", "void", "c_void", 0),
];

/// For a routine that exists once.
pub const NONE: &str = "-";
pub const SIZES: &str = "8 16 32 64 128";
pub const FLOATS: &str = "float double";
pub const COMPLEX: &str = "complexf complexd";
pub const HALVES: &str = "half bfloat16";
pub const SMALL: &str = "int8 int16 uint8 uint16";
pub const INTEGERS: &str = "char schar short int long longlong uchar ushort uint ulong ulonglong \
    int8 int16 int32 int64 uint8 uint16 uint32 uint64 size ptrdiff";
pub const STANDARD_AMO: &str =
    "int long longlong uint ulong ulonglong int32 int64 uint32 uint64 size ptrdiff";
/// The first three are not in the specification, but programs written for Open MPI use them.
pub const BITWISE_AMO: &str = "int long longlong uint ulong ulonglong int32 int64 uint32 uint64";
/// The same holds for the last three here.
pub const BITWISE_REDUCE: &str = "uchar ushort uint ulong ulonglong \
    int8 int16 int32 int64 uint8 uint16 uint32 uint64 size int long longlong";
pub const ACTIVE_SET_INTEGERS: &str = "short int long longlong";

/// The types in some lists of names.
pub fn named(lists: &[&str]) -> Vec<Type> {
    let find = |name| *ALL.iter().find(|ty| ty.name == name).expect("a list names known types");
    lists.iter().flat_map(|list| list.split_whitespace()).map(find).collect()
}
