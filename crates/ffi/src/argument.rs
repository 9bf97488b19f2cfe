//! Reporting a bad argument, and returning a value through a pointer argument.

use isomem::Result;

/// An error in the caller's arguments.
macro_rules! refuse {
    ($kind:ident, $($message:tt)*) => {
        isomem::Error::new(isomem::ErrorKind::$kind, format_args!($($message)*))
    };
}
pub(crate) use refuse;

/// Gives `value` to the caller through the argument called `name`.
pub unsafe fn give<T>(name: &str, place: *mut T, value: T) -> Result<()> {
    if place.is_null() {
        return Err(refuse!(InvalidArgument, "{name} is a null pointer"));
    }
    // SAFETY: the crate's contract.
    unsafe { place.write(value) };
    Ok(())
}
