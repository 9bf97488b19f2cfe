//! Collective commands.

use super::{DATA, Device, Rig, WORDS, fails};
use crate::cases::right;
use isomem::proxy::device::{Command, Failure, Number, Operator, Region, Status, Team};
use isomem::{Compare, Complex32, Complex64, Result, Sum, World, bf16, f16};
use std::fmt::Debug;

cases![
    on_every_kind_of_team,
    two_names_for_a_team_keep_its_order,
    every_type_and_operator,
    a_flood_passes_a_pending_collective,
    all_hear_of_a_bad_call
];

/// Even PEs call through a ring, and odd PEs make the same calls on the host.
fn on_every_kind_of_team(world: &World) -> Result<()> {
    let size = world.size();
    let reversed = world.split_strided(size - 1, -1, size)?.expect("every PE is a member");
    let rig = Rig::with(world, |setup| setup.team(&reversed))?;
    let client = rig.client();
    let on_host = world.pe() % 2 == 1;
    moves_data(&rig, &client, on_host, world, Team::WORLD)?;
    moves_data(&rig, &client, on_host, &reversed, Team::granted(1))?;

    // The first use of this subset is the device's.
    let (start, count) = (world.pe() % 2, (size + 1 - world.pe() % 2) / 2);
    let active_set = Team::active_set(start as u32, 2, count as u32);
    client.run(active_set.sync())?;
    moves_data(&rig, &client, on_host, &world.subset(start, 2, count)?, active_set)
}

fn moves_data(
    rig: &Rig,
    client: &Device<'_>,
    on_host: bool,
    host: &isomem::Team,
    device: Team,
) -> Result<()> {
    let (me, size, buffer) = (host.pe() as u64, host.size(), rig.buffer::<u64>());
    for block in [0, 2, (WORDS / (3 * size)).min(700)] {
        let len = block * size;
        let own: Vec<u64> = (0..len as u64).map(|index| 1000 * index + me).collect();
        let (mut shared, mut gathered, mut swapped, mut sums) =
            (own.clone(), vec![0; len], vec![0; len], vec![0; len]);
        if on_host {
            host.all_gather(&own[..block], &mut gathered)?;
            host.all_to_all(&own, &mut swapped)?;
            host.allreduce((&own, &mut sums), Sum)?;
            host.broadcast(&mut shared, size - 1)?;
            host.barrier()?;
        } else {
            let (source, target) = (client.write(buffer, 0, &own)?, |nth: usize| {
                buffer.slice(nth * len..(nth + 1) * len)
            });
            // Several in flight, one of them into symmetric memory.
            let commands = [
                device.all_gather(buffer.slice(0..block), target(1)),
                device.all_to_all(source, target(2)),
                device.allreduce(source, DATA.slice(0..len as u64), Operator::Sum),
                device.broadcast(source, size as u32 - 1),
                device.barrier(),
            ];
            commands
                .map(|command| client.start(command))
                .into_iter()
                .try_for_each(|handle| handle?.wait())?;
            for (nth, result) in [&mut shared, &mut gathered, &mut swapped].into_iter().enumerate()
            {
                client.read(buffer, nth * len, result)?;
            }
            sums = rig.mine(0..len)?;
        }
        let (size, block) = (size as u64, block as u64);
        for (at, index) in (0..len as u64).enumerate() {
            let (from, within) = (index / block, index % block);
            let expected = [
                1000 * within + from,
                1000 * (me * block + within) + from,
                1000 * index * size + size * (size - 1) / 2,
                1000 * index + size - 1,
            ];
            assert_eq!(
                [gathered[at], swapped[at], sums[at], shared[at]],
                expected,
                "element {index} of {len}"
            );
        }
    }
    Ok(())
}

/// The PEs use the names in different orders, and start every collective before they wait for any.
fn two_names_for_a_team_keep_its_order(world: &World) -> Result<()> {
    let rig = Rig::with(world, |setup| setup.team(world))?;
    let (client, size) = (rig.client(), world.size() as u32);
    let names = [Team::WORLD, Team::active_set(0, 1, size), Team::granted(1)];
    let start = |nth: u64| {
        let team = names[nth as usize * world.pe() % names.len()];
        client.start(team.broadcast(DATA.slice(0..nth), 0))
    };
    let handles = (0..12).map(start).collect::<Result<Vec<_>, _>>()?;
    Ok(handles.into_iter().try_for_each(|handle| handle.wait())?)
}

type Serial<T> = fn(T, T) -> T;

/// Reduces `make(pe)` in place with each operator, and compares with a serial fold.
fn reduces<T: Number + PartialEq + Debug>(
    (world, rig, client): (&World, &Rig, &Device<'_>),
    make: fn(i8) -> T,
    operators: &[(Operator, Serial<T>)],
) -> Result<()> {
    // Small enough for sums and products to be exact in half types, and of both signs.
    let values = |pe: usize| [1 + (pe == 1) as i8, -1, (pe % 4) as i8 - 2].map(make);
    for &(operator, serial) in operators {
        let (slice, mut reduced) = (client.write(rig.buffer(), 1, &values(world.pe()))?, values(0));
        client.run(Team::WORLD.allreduce(slice, slice, operator))?;
        client.read(rig.buffer(), 1, &mut reduced)?;
        let expected =
            [0, 1, 2].map(|lane| (0..world.size()).map(|pe| values(pe)[lane]).reduce(serial));
        assert_eq!(reduced.map(Some), expected, "{operator:?} of {}", std::any::type_name::<T>());
    }
    Ok(())
}

fn every_type_and_operator(world: &World) -> Result<()> {
    use Operator::{And, Max, Min, Or, Product, Sum, Xor};
    let rig = Rig::new(world)?;
    let all = (world, &rig, &rig.client());
    macro_rules! integers {
        ($($ty:ty),*) => {$(
            reduces(all, |seed| seed as $ty, &[
                (Sum, <$ty>::wrapping_add), (Product, <$ty>::wrapping_mul), (Min, Ord::min), (Max, Ord::max),
                (And, |a, b| a & b), (Or, |a, b| a | b), (Xor, |a, b| a ^ b),
            ])?;
        )*};
    }
    macro_rules! floats {
        ($($ty:ty),*) => {$(
            reduces(all, <$ty>::from, &[(Sum, |a, b| a + b), (Product, |a, b| a * b), (Min, <$ty>::min), (Max, <$ty>::max)])?;
        )*};
    }
    macro_rules! complex {
        ($($ty:ident),*) => {$(
            reduces(all, |seed| $ty { re: seed.into(), im: (seed % 2).into() }, &[
                (Sum, |a: $ty, b: $ty| $ty { re: a.re + b.re, im: a.im + b.im }),
                (Product, |a: $ty, b: $ty| $ty { re: a.re * b.re - a.im * b.im, im: a.re * b.im + a.im * b.re }),
            ])?;
        )*};
    }
    integers!(u8, i8, u16, i16, u32, i32, u64, i64, u128, i128);
    floats!(f16, bf16, f32, f64);
    complex!(Complex32, Complex64);
    Ok(())
}

/// The last PE enters the sync only once the others' floods, many laps long, have arrived.
fn a_flood_passes_a_pending_collective(world: &World) -> Result<()> {
    let rig = Rig::new(world)?;
    let (client, last) = (rig.client(), world.size() - 1);
    if world.pe() == last {
        rig.data.mine().at(0).until(Compare::Eq, 500 * last as u64).wait()?;
        return world.sync();
    }
    let pending = client.start(Team::WORLD.sync())?;
    for _ in 0..499 {
        client.post(DATA.at(last as u32, 0).add(1))?;
    }
    client.run(Command::quiet())?;
    assert!(pending.test().is_pending(), "the sync ended without the last PE");
    client.post(DATA.at(last as u32, 0).add(1))?;
    Ok(pending.wait()?)
}

fn all_hear_of_a_bad_call(world: &World) -> Result<()> {
    let rig = Rig::new(world)?;
    let (client, size) = (rig.client(), world.size() as u32);
    let (good, floats) = (DATA.slice(0..4), Region::<f32>::granted(0).slice(0..4));
    let bad_calls = [
        (Team::WORLD.broadcast(good, size), Status::BadPe),
        (Team::WORLD.broadcast(DATA.slice(1 << 40..(1 << 40) + 4), 0), Status::BadRange),
        (Team::WORLD.allreduce(good, DATA.slice(8..11), Operator::Sum), Status::BadRange),
        (Team::WORLD.allreduce(floats, floats, Operator::Xor), Status::BadArgument),
    ];
    for (command, status) in bad_calls {
        if world.pe() == 0 {
            fails(client.run(command), status);
        } else {
            assert_eq!(
                client.run(Team::WORLD.broadcast(good, 0)),
                Err(Failure { status: Status::BadArgument, pe: Some(0) })
            );
        }
    }
    if size > 1 {
        fails(
            client.run(if world.pe() == 0 { Team::WORLD.barrier() } else { Team::WORLD.sync() }),
            Status::Mismatch,
        );
        fails(client.run(Team::active_set(right(world) as u32, 1, 1).sync()), Status::BadTeam);
    }
    fails(client.run(Team::granted(1).sync()), Status::BadTeam);
    fails(client.run(Team::active_set(0, 1, size + 1).sync()), Status::BadTeam);
    Ok(client.run(Team::WORLD.barrier())?)
}
