//! A mixture-of-experts layer with an expert on each PE's GPU. It checks the result against the CPU.
//!
//! ```sh
//! ISOMEM_PES=4 cargo run --release --features vulkan --example gpu_experts
//! ```
//!
//! The host waits once, and never learns how many tokens its expert got. Only the expert's kernel is Vulkan's.

use anyhow::{Result, ensure};
use isomem::gpu::vulkan::{Shader, Vulkan};
use isomem::gpu::{Channel, Device, Gpu, Region};
use isomem::{Sum, World};

/// How many each PE starts with.
const TOKENS: usize = 100;
const WIDTH: usize = 64;
type Token = [f32; WIDTH];

fn main() -> Result<()> {
    let world = isomem::init()?;
    let gpu = Gpu::<Vulkan>::open(&world)?;
    // SAFETY: it is `expert.comp`, compiled.
    let shader =
        unsafe { Shader::new(gpu.device(), include_bytes!("expert.spv"), WIDTH as u32, &[]) }?;

    // The squares favour some experts, and leave others with nothing.
    let route = |id: usize| id * id % world.size();
    let token = |id: usize| std::array::from_fn(|x| (id * WIDTH + x) as f32);
    let ids = world.pe() * TOKENS..(world.pe() + 1) * TOKENS;
    let routed: Vec<(usize, Token)> = ids.map(|id| (route(id), token(id))).collect();

    let results = layer(&world, &gpu, &routed, |channel, tokens, received| {
        let arguments = [tokens.table(), received.table()];
        // SAFETY: a token has a float for each invocation of a workgroup, and the regions outlast `finish`.
        Ok(unsafe { channel.dispatch(&shader, tokens.len() as u32, &arguments) }?)
    })?;

    let due = routed.iter().map(|(expert, token)| token.map(|x| x * (expert + 2) as f32 + 1.0));
    let wrong = due.zip(results).filter(|(due, found)| due != found).count();
    let [wrong] = world.allreduce([wrong], Sum)?;
    ensure!(wrong == 0, "{wrong} tokens differ from the CPU's result");
    if world.pe() == 0 {
        let device = &gpu.device().description().name;
        println!("routed and checked {} tokens, on {device}", world.size() * TOKENS);
    }
    Ok(())
}

/// Sends each token to the PE that it is paired with, and returns what that PE's expert made of it.
///
/// `expert` queues a kernel on the tokens that have arrived, given how many came from each PE.
fn layer<D: Device>(
    world: &World,
    gpu: &Gpu<D>,
    routed: &[(usize, Token)],
    expert: impl FnOnce(&mut Channel<D>, &Region<Token, D>, &Region<u64, D>) -> Result<()>,
) -> Result<Vec<Token>> {
    let mut channel = gpu.channel(world, gpu.device().queue())?;
    let home = gpu.alloc::<Token>(world, TOKENS)?;
    let away = gpu.alloc::<Token>(world, TOKENS * world.size())?;
    let counts = || gpu.alloc::<u64>(world, world.size());
    let (sent, received) = (counts()?, counts()?);

    let mut order: Vec<_> = (0..routed.len()).collect();
    order.sort_by_key(|&index| routed[index].0);
    let mut lengths = vec![0; world.size()];
    routed.iter().for_each(|&(pe, _)| lengths[pe] += 1);
    home.mine().put(Vec::from_iter(order.iter().map(|&index| routed[index].1)))?.wait()?;
    sent.mine().put(lengths)?.wait()?;

    channel.all_to_all_varying(&home, &sent, &away, &received)?;
    expert(&mut channel, &away, &received)?;
    // The lengths that were received send each token back to its place.
    channel.all_to_all_varying(&away, &received, &home, &sent)?;
    channel.finish()?;

    let mut results = vec![[0.0; WIDTH]; routed.len()];
    order.iter().zip(home.mine().get().wait()?).for_each(|(&index, token)| results[index] = token);
    Ok(results)
}
