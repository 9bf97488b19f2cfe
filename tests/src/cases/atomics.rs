//! Atomics, against a serial model and under contention.

use super::placement::Placement;
use super::right;
use crate::refused;
use isomem::{At, Atomic, Compare, Each, ErrorKind, Handle, Result, Span, World};
use std::fmt::Debug;

cases![
    unsigned_integers,
    signed_integers,
    floats,
    floats_are_exchanged_by_their_bits,
    tickets_are_unique,
    contended_updates_all_count,
    neighbouring_bytes_are_independent,
    a_lock_excludes,
    bulk_forms_match_the_model,
    bulk_exchanges,
    bulk_locations_may_repeat,
    bulk_forms_take_any_iterator,
    at_one_index_on_all_pes,
    contended_accumulates_all_count,
];

/// An op with what it should leave, in its plain and its fetching form.
struct Row<T: Atomic> {
    name: &'static str,
    model: fn(T, T) -> T,
    plain: fn(At<'_, T>, T) -> Result<Handle<()>>,
    fetching: fn(At<'_, T>, T) -> Handle<T>,
    ranged: fn(Span<'_, T>, &[T]) -> Result<Handle<()>>,
}

/// Calls `$row!` with each op's two methods and its model.
macro_rules! rows {
    ($row:ident, integer $ty:ty) => {
        rows!($row, $ty, <$ty>::wrapping_add, <$ty>::wrapping_sub, <$ty>::wrapping_mul;
            and fetch_and |a, b| a & b, or fetch_or |a, b| a | b, xor fetch_xor |a, b| a ^ b)
    };
    ($row:ident, float $ty:ty) => {
        rows!($row, $ty, |a, b| a + b, |a, b| a - b, |a, b| a * b;)
    };
    ($row:ident, $ty:ty, $add:expr, $sub:expr, $mul:expr; $($plain:ident $fetch:ident $model:expr),*) => {
        [
            $row!(store, swap, |_, new| new),
            $row!(add, fetch_add, $add),
            $row!(sub, fetch_sub, $sub),
            $row!(mul, fetch_mul, $mul),
            $row!(min, fetch_min, <$ty>::min),
            $row!(max, fetch_max, <$ty>::max),
            $($row!($plain, $fetch, $model)),*
        ]
    };
}

macro_rules! single {
    ($plain:ident, $fetching:ident, $model:expr) => {
        Row {
            name: stringify!($plain),
            model: $model,
            plain: |at, operand| at.$plain(operand),
            fetching: |at, operand| at.$fetching(operand),
            ranged: |span, operands| span.$plain(operands),
        }
    };
}

macro_rules! integers {
    ($world:ident: $($ty:ty),*) => {$(
        let edges = [0, 1, !2, <$ty>::MAX / 3, <$ty>::MAX / 2 + 1, <$ty>::MAX, <$ty>::MIN];
        against_the_model::<$ty>($world, &edges, &rows!(single, integer $ty))?;
    )*};
}

fn unsigned_integers(world: &World) -> Result<()> {
    integers!(world: u8, u16, u32, u64, usize);
    Ok(())
}

fn signed_integers(world: &World) -> Result<()> {
    integers!(world: i8, i16, i32, i64, isize);
    Ok(())
}

fn floats(world: &World) -> Result<()> {
    let edges = [0.0, 0.1, -2.5, -7.0, f32::MAX, f32::NEG_INFINITY, f32::NAN];
    against_the_model::<f32>(world, &edges, &rows!(single, float f32))?;
    against_the_model::<f64>(world, &edges.map(f64::from), &rows!(single, float f64))
}

/// Compares bits, except that any NaN is as good as another.
#[track_caller]
fn assert_same<T: Atomic + Debug>(found: T, due: T, what: &dyn Debug) {
    let is_nan = |value: T| value.partial_cmp(&value).is_none();
    let same = found.to_operand() == due.to_operand() || is_nan(found) && is_nan(due);
    assert!(same, "{} {what:?} gave {found:?}, not {due:?}", std::any::type_name::<T>());
}

/// Applies each op to every pair of `edges`. Each pair has two elements, one for each form of the op.
fn against_the_model<T: Atomic + Debug>(world: &World, edges: &[T], rows: &[Row<T>]) -> Result<()> {
    let (mut pairs, mut start) = (Vec::new(), Vec::new());
    for &old in edges {
        for &operand in edges {
            pairs.push((old, operand));
            start.extend([old, old]);
        }
    }
    let region = world.place::<T>(start.len())?;
    let theirs = region.on(right(world));
    for row in rows {
        theirs.put(&start)?.wait()?;
        let mut fetched = Vec::new();
        for (index, &(_, operand)) in pairs.iter().enumerate() {
            (row.plain)(theirs.at(2 * index), operand)?;
            fetched.push((row.fetching)(theirs.at(2 * index + 1), operand));
        }
        world.quiet()?;
        let end = theirs.get().wait()?;
        for (index, previous) in fetched.into_iter().enumerate() {
            let (old, operand) = pairs[index];
            let what = (row.name, old, operand);
            assert_same(previous.wait()?, old, &what);
            assert_same(end[2 * index], (row.model)(old, operand), &what);
            assert_same(end[2 * index + 1], (row.model)(old, operand), &what);
        }

        // It starts inside a word, for the types that are shorter.
        let (old, operands): (Vec<T>, Vec<T>) = pairs.iter().copied().unzip();
        theirs.slice(1..).put(&old)?.wait()?;
        (row.ranged)(theirs.slice(1..), &operands)?.wait()?;
        let after = theirs.get().wait()?;
        for (index, (&found, &before)) in after.iter().zip(&end).enumerate() {
            let pair = pairs.get(index.wrapping_sub(1));
            let due = pair.map_or(before, |&(old, operand)| (row.model)(old, operand));
            assert_same(found, due, &("a range", row.name, pair));
        }
    }

    theirs.put(&start)?.wait()?;
    for (index, &(old, expected)) in pairs.iter().enumerate().step_by(2) {
        let (at, new, what) = (theirs.at(2 * index), edges[1], ("compare_exchange", old, expected));
        let outcome = at.compare_exchange(expected, new).wait()?;
        assert_eq!(outcome.is_ok(), old.to_operand() == expected.to_operand(), "{what:?}");
        let (Ok(seen) | Err(seen)) = outcome;
        assert_same(seen, old, &what);
        assert_same(at.load().wait()?, if outcome.is_ok() { new } else { old }, &what);
    }
    Ok(())
}

fn floats_are_exchanged_by_their_bits(world: &World) -> Result<()> {
    let region = world.place::<f64>(1)?;
    let at = region.at(right(world), 0);
    assert_eq!(at.compare_exchange(-0.0, 1.0).wait()?, Err(0.0));
    assert_eq!(at.compare_exchange(0.0, f64::NAN).wait()?, Ok(0.0));
    assert!(at.compare_exchange(f64::NAN, 2.0).wait()?.is_ok());
    assert_eq!(at.load().wait()?, 2.0);
    Ok(())
}

fn tickets_are_unique(world: &World) -> Result<()> {
    let (next, taken) = (world.place::<usize>(1)?, world.place::<u8>(300 * world.size())?);
    let tickets: Vec<_> = (0..300).map(|_| next.at(0, 0).fetch_add(1)).collect();
    for ticket in tickets {
        taken.at(0, ticket.wait()?).add(1)?;
    }
    world.barrier()?;
    assert_eq!(taken.on(0).get().wait()?, vec![1; taken.len()]);
    Ok(())
}

/// The ops that no CPU has as one instruction, which must retry.
fn contended_updates_all_count(world: &World) -> Result<()> {
    let (words, sum) = (world.place::<i64>(3)?, world.place::<f64>(1)?);
    words.mine().at(0).store(1)?;
    world.barrier()?;
    let steps = 400 * world.size() as i64;
    for step in (world.pe() as i64..steps).step_by(world.size()) {
        words.at(0, 0).mul(3)?;
        words.at(0, 1).min(-step)?;
        words.at(0, 2).fetch_xor(step * step).detach();
        sum.at(0, 0).add(0.5)?;
    }
    world.barrier()?;
    let squares = (0..steps).fold(0, |bits, step| bits ^ (step * step));
    assert_eq!(words.on(0).get().wait()?, [3i64.wrapping_pow(steps as u32), 1 - steps, squares]);
    assert_eq!(sum.at(0, 0).load().wait()?, steps as f64 / 2.0);
    Ok(())
}

fn neighbouring_bytes_are_independent(world: &World) -> Result<()> {
    let bytes = world.place::<u8>(world.size() + 1)?;
    for _ in 0..300 {
        bytes.at(0, world.pe()).add(1)?;
    }
    world.barrier()?;
    assert_eq!(bytes.on(0).get().wait()?, [vec![44; world.size()], vec![0]].concat());
    Ok(())
}

fn a_lock_excludes(world: &World) -> Result<()> {
    let (lock, guarded) = (world.place::<u32>(1)?, world.place::<usize>(1)?);
    let (lock, count) = (lock.at(0, 0), guarded.at(world.size() - 1, 0));
    let me = world.pe() as u32 + 1;
    for _ in 0..15 {
        while lock.compare_exchange(0, me).wait()?.is_err() {
            std::thread::yield_now();
        }
        count.put(count.get().wait()? + 1)?.wait()?;
        assert_eq!(lock.swap(0).wait()?, me);
    }
    world.barrier()?;
    assert_eq!(count.get().wait()?, 15 * world.size());
    Ok(())
}

/// Enough elements on every PE to outrun the prefetching, and none that another PE has.
fn own_places(world: &World) -> Vec<(usize, usize)> {
    (0..60).map(|step| (step % world.size(), step * world.size() + world.pe())).collect()
}

fn bulk_forms_match_the_model(world: &World) -> Result<()> {
    let (region, places) = (world.place::<i16>(60 * world.size())?, own_places(world));
    let mut rng = fastrand::Rng::with_seed(1);
    let operands: Vec<i16> = places.iter().map(|_| rng.i16(..)).collect();
    let old: Vec<i16> = places.iter().map(|_| rng.i16(..)).collect();
    let each = || region.at_each(&places);
    let check = |name: &str, model: fn(i16, i16) -> i16, op: &dyn Fn() -> Result<()>| {
        each().put(&old)?.wait()?;
        op()?;
        let due: Vec<i16> = old.iter().zip(&operands).map(|(&a, &b)| model(a, b)).collect();
        each().load().wait().map(|found| assert_eq!(found, due, "{name}"))
    };
    macro_rules! bulk {
        ($plain:ident, $fetching:ident, $model:expr) => {{
            check(stringify!($plain), $model, &|| Each::$plain(each(), &operands)?.wait())?;
            check(stringify!($fetching), $model, &|| {
                each().$fetching(&operands).wait().map(|previous| assert_eq!(previous, old))
            })
        }};
    }
    rows!(bulk, integer i16).into_iter().collect()
}

fn bulk_exchanges(world: &World) -> Result<()> {
    let (region, places) = (world.place::<i16>(60 * world.size())?, own_places(world));
    let expected = [0, 1].repeat(30);
    assert_eq!(region.at_each(&places).compare_exchange(&expected, 5).wait()?, [0; 60]);
    assert_eq!(region.at_each(&places).compare_exchange(0, &expected).wait()?, [5, 0].repeat(30));
    assert_eq!(region.at_each(&places).load().wait()?, [5, 1].repeat(30));
    Ok(())
}

fn bulk_locations_may_repeat(world: &World) -> Result<()> {
    let region = world.place::<i16>(1)?;
    let places = [(right(world), 0); 50];
    let mut tickets = region.at_each(&places).fetch_add(1).wait()?;
    tickets.sort();
    assert_eq!(tickets, (0..50).collect::<Vec<i16>>());
    region.at_each(&places).add(2)?;
    assert_eq!(*world.contents(region)?, [150]);
    Ok(())
}

fn at_one_index_on_all_pes(world: &World) -> Result<()> {
    let (region, size) = (world.place::<i64>(2 + world.size())?, world.size() as i64);
    region.at_all(0).add(1)?;
    region.at_all(1).min(-(world.pe() as i64))?;
    region.at_all(2 + world.pe()).or(6)?.wait()?;
    assert_eq!(region.at_all(2 + world.pe()).load().wait()?, vec![6; world.size()]);
    region.mine().at(0).until(Compare::Eq, size).wait()?;
    assert_eq!(world.contents(region)?[..2], [size, 1 - size]);
    Ok(())
}

fn bulk_forms_take_any_iterator(world: &World) -> Result<()> {
    let region = world.place::<f64>(8)?;
    let each = || region.on(right(world)).step_by(2);
    each().put((0..4).map(f64::from))?.wait()?;
    each().add(vec![10.0; 4])?;
    each().add((0..8).filter(|nth| nth % 2 == 1).map(|nth| f64::from(100 * nth)))?;
    each().add((0u64..).map(|nth| 1000.0 * nth as f64))?;
    each().add([0.5, 0.5, 0.5, 0.5].iter())?;
    let ones = |count| std::iter::repeat_n(1.0, count).filter(|_| true);
    refused(each().add(ones(3)), ErrorKind::InvalidArgument, &["3 values", "4 locations"]);
    refused(each().add(ones(5)), ErrorKind::InvalidArgument, &["over 4 values"]);
    assert_eq!(world.contents(region)?, [110.5, 0.0, 1311.5, 0.0, 2512.5, 0.0, 3713.5, 0.0]);
    Ok(())
}

/// The block is longer than a packet, and single atomics race with it.
fn contended_accumulates_all_count(world: &World) -> Result<()> {
    let len = if super::placement::is_on_device() { 101 } else { 8300 };
    let region = world.place::<f64>(len + 2)?;
    let (block, span) =
        (Vec::from_iter((0..len).map(|index| index as f64)), region.on(0).slice(1..=len));
    for _ in 0..3 {
        span.add(&block)?;
        (0..len).step_by(7).try_for_each(|index| span.at(index).add(0.5).map(drop))?;
    }
    span.add([0.0; 0])?;
    refused(span.slice(1..).add(&block), ErrorKind::OutOfBounds, &["add"]);
    world.barrier()?;
    let due = block.iter().map(|&index| {
        (index + if index % 7.0 == 0.0 { 0.5 } else { 0.0 }) * (3 * world.size()) as f64
    });
    assert_eq!(region.on(0).get().wait()?, [vec![0.0], due.collect(), vec![0.0]].concat());
    Ok(())
}
