//! What the types forbid, as doctests.
//!
//! Stable rustdoc does not check an error's code. So each bad line has a twin that must compile, and that
//! differs only in what is forbidden.

macro_rules! forbidden {
    ($($name:ident: $code:literal, $bad:literal, $good:literal;)*) => {$(
        #[doc = forbidden!(@ concat!("compile_fail,", $code), $bad)]
        #[doc = forbidden!(@ "no_run", $good)]
        struct $name;
    )*};
    (@ $mode:expr, $line:literal) => {
        concat!(
            "```", $mode, "\n",
            "use isomem::*;\n",
            "let world = init()?;\n",
            "let (words, floats) = (world.alloc::<u64>(4)?, world.alloc::<f32>(4)?);\n",
            $line, "\n",
            "Ok::<(), Error>(())\n```"
        )
    };
}

forbidden! {
    ASliceOfSharedMemory: "E0308", "let _: &[u64] = &words;", "let _: &[u64] = &world.unshare(words)?;";
    AnOpOnALocal: "E0599", "world.unshare(words)?.at(0, 0);", "words.at(0, 0);";
    AViewAcrossUnshare: "E0505",
        "let view = words.view(); world.unshare(words)?; view.len();",
        "let view = words.view(); view.len(); world.unshare(words)?;";
    ASliceAcrossShare: "E0505",
        "let local = world.unshare(words)?; let slice = &local[..]; world.share(local)?; slice.len();",
        "let local = world.unshare(words)?; let slice = &local[..]; slice.len(); world.share(local)?;";
    ASliceOutOfWithLocal: "E0521",
        "let (mut words, mut kept): (_, &[u64]) = (words, &[]); world.with_local(&mut words, |mine| kept = mine)?;",
        "let (mut words, mut kept): (_, u64) = (words, 0); world.with_local(&mut words, |mine| kept = mine[0])?;";
    AnOpInsideWithLocal: "E0502",
        "let mut words = words; world.with_local(&mut words, |_| words.len())?;",
        "let mut words = words; world.with_local(&mut words, |_| floats.len())?;";
    ATupleAsTwoNumbers: "E0277", "world.allreduce((1.0, 2.0), Sum)?;", "world.allreduce(1.0, Sum)?;";
    ASecondShared: "E0599", "words.clone();", "words.view().clone();";
    AnElementWithInvalidValues: "E0277", "world.alloc::<bool>(1)?;", "world.alloc::<u8>(1)?;";
    AZeroSizedElement: "E0080", "world.alloc::<[u8; 0]>(1)?;", "world.alloc::<[u8; 1]>(1)?;";
    ABitwiseAtomicOnFloats: "E0599", "floats.at(0, 0).xor(1.0)?;", "floats.at(0, 0).add(1.0)?;";
    AnAtomicOf128Bits: "E0599",
        "words.cast::<u128>()?.at(0, 0).add(1)?;", "words.cast::<u32>()?.at(0, 0).add(1)?;";
    ABitwiseReductionOfFloats: "E0277", "world.allreduce(floats, Xor)?;", "world.allreduce(words, Xor)?;";
    TheLeastComplexNumber: "E0277",
        "world.allreduce([Complex32::default()], Min)?;", "world.allreduce([Complex32::default()], Sum)?;";
    ABorrowInAHandle: "E0597",
        "let mut sum = [1]; world.nonblocking().allreduce(&mut sum, Sum).wait()?;",
        "let sum = [1]; world.nonblocking().allreduce(sum, Sum).wait()?;";
    AGetIntoACopy: "E0277",
        "let mut halo = [0; 4]; words.on(0).get_into(halo)?;", "let mut halo = [0; 4]; words.on(0).get_into(&mut halo)?;";
    AGetIntoALostVec: "E0277",
        "words.on(0).get_into(vec![0; 4])?;", "words.on(0).get_owned(vec![0; 4]).wait()?;";
    ABulkGetIntoACopy: "E0271",
        "let mut halo = [0u64; 1]; words.at_all(0).get_into(halo)?;", "let mut halo = [0u64; 1]; words.at_all(0).get_into(&mut halo)?;";
    ALookInsideAScope: "E0503",
        "let mut word = 0; world.scope(|scope| { scope.get(words.at(0, 0), &mut word)?; Ok(word + 1) })?;",
        "let mut word = 0; world.scope(|scope| scope.get(words.at(0, 0), &mut word))?; word + 1;";
    ABufferThatEndsBeforeItsScope: "E0597",
        "world.scope(|scope| { let mut word = 0; scope.get(words.at(0, 0), &mut word)?; Ok(()) })?;",
        "let mut word = 0; world.scope(|scope| { scope.get(words.at(0, 0), &mut word)?; Ok(()) })?;";
}
