//! Every routine of the library.

use super::routine::{Row, handwritten, row};
use super::types::*;

const RMA: &[&str] = &[FLOATS, "longdouble", INTEGERS];
const BUFFERS: &str = "{T} *dest, const {T} *source";
const ACTIVE_SET: &str = "int PE_start, int logPE_stride, int PE_size";
const SET_GROUP: &str = "Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync)";

pub fn rows() -> Vec<Row> {
    let parts = [setup, memory, teams, contexts, transfers, atomics, waits, collectives, reductions];
    parts.into_iter().flat_map(|part: fn() -> Vec<Row>| part()).collect()
}

/// Routines that exist once, each as a line `prototype = Rust`.
fn singles(lines: &str) -> Vec<Row> {
    let split = |line: &str| {
        let (prototype, rust) = line.trim().split_once(" = ")?;
        Some(row(&[NONE], prototype, rust))
    };
    lines.lines().filter_map(split).collect()
}

fn setup() -> Vec<Row> {
    let mut rows = singles("
        void shmem_init(void) = init::init(any_is_replaced)
        int shmem_init_thread(int requested, int *provided) = Ok(outcome::returned(\"shmem_init_thread\", init::init_thread(requested, provided, any_is_replaced)))
        void shmem_finalize(void) = init::finalize()
        ISOMEM_NORETURN void shmem_global_exit(int exit_status) = job::global_exit(exit_status)
        void shmem_query_initialized(int *initialized) = job::query_initialized(initialized)
        void shmem_query_thread(int *provided) = job::query_thread(provided)
        int shmem_pe_accessible(int pe) = job::pe_accessible(pe)
        void shmem_info_get_version(int *major, int *minor) = job::get_version(major, minor)
        void shmem_info_get_name(char *name) = job::get_name(name)
        void shmem_pcontrol(int level, ...) = Ok(())
        void start_pes(int npes) = init::start_pes(any_is_replaced)
        status shmemx_init_with(int requested, int pe, int npes, shmemx_all_gather_t all_gather, void *argument) = init::init_with(requested, pe, npes, all_gather, argument, any_is_replaced)
        void shmemx_set_timeout(double seconds) = timeout::set(seconds)
        int shmemx_return_errors(int on) = outcome::return_errors(on)
        int shmemx_take_error(void) = outcome::take_error()
        const char *shmemx_error_message(void) = outcome::error_message()
    ");
    for (names, rust, c) in [(["shmem_my_pe", "_my_pe"], "job::my_pe()", "isomem_direct._my_pe"), (["shmem_n_pes", "_num_pes"], "job::n_pes()", "(int)isomem_direct._pes")] {
        let inline = format!("if (__builtin_expect(isomem_direct._pes != 0, 1)) return {c}; {{CALL}};");
        rows.extend(names.map(|name| row(&[NONE], format!("int {name}(void)"), rust).inline(&inline)));
    }
    rows
}

fn memory() -> Vec<Row> {
    singles("
        void *shmem_malloc(size_t size) = alloc::malloc(size)
        void *shmem_malloc_with_hints(size_t size, long hints) = alloc::malloc(size)
        void *shmem_calloc(size_t count, size_t size) = alloc::malloc(count.saturating_mul(size))
        void *shmem_align(size_t alignment, size_t size) = alloc::align(alignment, size)
        void *shmem_realloc(void *ptr, size_t size) = alloc::realloc(ptr, size)
        void shmem_free(void *ptr) = alloc::free(ptr)
        int shmem_addr_accessible(const void *addr, int pe) = address::accessible(addr, pe)
        void *shmem_ptr(const void *dest, int pe) = team::ptr(TeamHandle::WORLD, dest, pe)
        void *shmem_team_ptr(shmem_team_t team, const void *dest, int pe) = team::ptr(team, dest, pe)
        void shmem_set_lock(volatile long *lock) = lock::set(lock)
        status shmem_test_lock(volatile long *lock) = lock::test(lock)
        void shmem_clear_lock(volatile long *lock) = lock::clear(lock)
        void *shmalloc(size_t size) = alloc::malloc(size)
        void *shmemalign(size_t alignment, size_t size) = alloc::align(alignment, size)
        void *shrealloc(void *ptr, size_t size) = alloc::realloc(ptr, size)
        void shfree(void *ptr) = alloc::free(ptr)
        void shmem_clear_cache_inv(void) = Ok(())
        void shmem_set_cache_inv(void) = Ok(())
        void shmem_clear_cache_line_inv(void *dest) = Ok(())
        void shmem_set_cache_line_inv(void *dest) = Ok(())
        void shmem_udcflush(void) = Ok(())
        void shmem_udcflush_line(void *dest) = Ok(())
    ")
}

fn teams() -> Vec<Row> {
    singles("
        int shmem_team_my_pe(shmem_team_t team) = team::my_pe(team)
        int shmem_team_n_pes(shmem_team_t team) = team::n_pes(team)
        status shmem_team_get_config(shmem_team_t team, long config_mask, shmem_team_config_t *config) = team::get_config(team, config_mask, config)
        int shmem_team_translate_pe(shmem_team_t src_team, int src_pe, shmem_team_t dest_team) = team::translate(src_team, src_pe, dest_team)
        status shmem_team_split_strided(shmem_team_t parent_team, int start, int stride, int size, const shmem_team_config_t *config, long config_mask, shmem_team_t *new_team) = split::split_strided(parent_team, [start, stride, size], TeamConfig::read(config, config_mask), new_team)
        status shmem_team_split_2d(shmem_team_t parent_team, int xrange, const shmem_team_config_t *xaxis_config, long xaxis_mask, shmem_team_t *xaxis_team, const shmem_team_config_t *yaxis_config, long yaxis_mask, shmem_team_t *yaxis_team) = split::split_2d(parent_team, xrange, (TeamConfig::read(xaxis_config, xaxis_mask), xaxis_team), (TeamConfig::read(yaxis_config, yaxis_mask), yaxis_team))
        void shmem_team_destroy(shmem_team_t team) = split::destroy(team)
        status shmemx_team_shrink(shmem_team_t team, shmem_team_t *new_team) = recovery::shrink(team, new_team)
        status shmemx_team_agree(shmem_team_t team, int *flag) = recovery::agree(team, flag)
        int shmemx_team_lost(shmem_team_t team, int *pes, size_t room) = recovery::lost(team, pes, room)
        void shmemx_team_revoke(shmem_team_t team) = recovery::revoke(team)
    ")
}

fn contexts() -> Vec<Row> {
    let ordering = |name: &str, fence: &str| {
        row(&[NONE], format!("void shmem_{name}(void)"), format!("context::{name}({{CTX}})"))
            .contexts()
            .inline(format!("if (isomem_is_direct({{CTX}})) {fence}; else {{CALL}};"))
    };
    let pe_quiet = "void shmem_pe_quiet(const int *target_pes, size_t npes)";
    let mut rows = singles("
        status shmem_ctx_create(long options, shmem_ctx_t *ctx) = context::create(TeamHandle::WORLD, ctx)
        status shmem_team_create_ctx(shmem_team_t team, long options, shmem_ctx_t *ctx) = context::create(team, ctx)
        void shmem_ctx_destroy(shmem_ctx_t ctx) = context::destroy(ctx)
        status shmem_ctx_get_team(shmem_ctx_t ctx, shmem_team_t *team) = context::get_team(ctx, team)
        void shmem_ctx_session_start(shmem_ctx_t ctx, long options, const shmem_ctx_session_config_t *config, long config_mask) = context::session(ctx)
        void shmem_ctx_session_stop(shmem_ctx_t ctx) = context::session(ctx)
    ");
    rows.extend([
        ordering("fence", "__atomic_thread_fence(__ATOMIC_RELEASE)"),
        ordering("quiet", "isomem_full_fence()"),
        row(&[NONE], pe_quiet, "context::quiet_pes({CTX}, target_pes, npes)").contexts(),
    ]);
    rows
}

fn transfers() -> Vec<Row> {
    let mut rows = Vec::new();
    let mut add = |sizes: &[&str], op: &str, suffix: &str, more: &str, rust: String, inline: &dyn Fn(Row) -> Row| {
        let forms = [(RMA, format!("{{N}}_{op}{suffix}")), (sizes, format!("{op}{{N}}{suffix}"))];
        for (types, name) in forms {
            let row = inline(row(types, format!("void shmem_{name}({BUFFERS}, {more}, int pe)"), &rust).contexts());
            rows.push(if types == RMA { row.generic() } else { row });
        }
    };
    let (put, get) = ("isomem_write(at, source, nelems * {SIZE})", "isomem_read(dest, at, nelems * {SIZE})");
    let signalling = |row: Row| {
        let reach = "isomem_reach_signal({CTX}, sig_addr, sig_op, pe, &isomem_word)";
        row.direct_if(reach, "dest", "nelems", &format!("{put}; isomem_signal({{CTX}}, isomem_word, sig_value, sig_op, pe)")).declaring("uintptr_t isomem_word")
    };
    for (suffix, by) in [("", "By::Return"), ("_nbi", "By::Quiet")] {
        let rust = |op, more| format!("rma::{op}({{CTX}}, {by}, transfer(dest, source, nelems), {more}pe)");
        let (sizes, count) = (&[SIZES, "mem"], "size_t nelems");
        add(sizes, "put", suffix, count, rust("put", ""), &|row| row.direct("dest", "nelems", put));
        add(sizes, "get", suffix, count, rust("get", ""), &|row| {
            let row = row.direct("source", "nelems", get);
            if suffix.is_empty() { row.reading() } else { row }
        });
        let more = "size_t nelems, uint64_t *sig_addr, uint64_t sig_value, int sig_op";
        let rust = rust("put_signal", "signal(sig_addr, sig_value, sig_op), ");
        add(sizes, "put", &format!("_signal{suffix}"), more, rust, &signalling);
    }
    for op in ["put", "get"] {
        for (prefix, counts, blocks) in [("i", "size_t nelems", "1, nelems"), ("ib", "size_t bsize, size_t nblocks", "bsize, nblocks")] {
            let rust = format!("rma::{op}_strided({{CTX}}, strided(dest, source, [dst, sst], {blocks}), pe)");
            add(&[SIZES], &format!("{prefix}{op}"), "", &format!("ptrdiff_t dst, ptrdiff_t sst, {counts}"), rust, &|row| row);
        }
    }
    let (p, g) = ("void shmem_{N}_p({T} *dest, {T} value, int pe)", "{T} shmem_{N}_g(const {T} *source, int pe)");
    let write = |row: Row| row.direct("dest", "1", "isomem_write(at, &value, {SIZE})");
    let read = |row: Row| row.direct("source", "1", "{T} value; isomem_read(&value, at, {SIZE}); return value").reading();
    let scalars = [
        write(row(&[FLOATS, INTEGERS], p, "rma::put_one({CTX}, dest, value, pe)")),
        write(handwritten(&["longdouble"], p)),
        read(row(&[FLOATS, INTEGERS], g, "rma::get_one({CTX}, source, pe)")),
        read(handwritten(&["longdouble"], g)),
    ];
    rows.extend(scalars.map(|row| row.contexts().generic()));
    rows
}

/// An atomic op, as its parameters, its `Change` in Rust and, if the header inlines it, a statement that leaves
/// the previous value in `old`.
struct Amo(&'static str, String, Option<String>);

impl Amo {
    fn with_value(op: &str, c: Option<String>) -> Self {
        Self("{T} *dest, {T} value", format!("by(Amo::{op}, value)"), c)
    }

    fn address(&self) -> &str {
        if self.0.contains("source") { "source" } else { "dest" }
    }

    fn row(&self, types: &[&str], head: String, rust: &str, end: &str) -> Row {
        let (Self(parameters, change, c), address) = (self, self.address());
        let row = row(types, format!("{head}{parameters}, int pe)"), format!("atomic::{rust}, {address}, {change}, pe)"));
        c.iter().fold(row, |row, c| row.direct_if(&format!("ISOMEM_ALIGNED({address})"), address, "1", &format!("{{T}} old; {c}; {end}")).generic())
    }

    fn update(&self, types: &[&str], name: &str) -> Row {
        // In a loop of these, the miss then overlaps the earlier ops, which the atomic itself must wait for.
        let c = self.2.as_ref().map(|c| format!("ISOMEM_PREFETCH(at); {c}"));
        Self(self.0, self.1.clone(), c).row(types, format!("void {name}("), "update({CTX}", "(void)old")
    }

    fn fetch(&self, types: &[&str], name: &str) -> Row {
        self.row(types, format!("{{T}} {name}("), "fetch({CTX}", "return old").reading()
    }

    /// Those of the op's routines that have names: the one with no result, and the blocking and non-blocking fetches.
    fn rows(&self, types: &[&str], prefix: &str, update: Option<&str>, fetch: Option<&str>) -> Vec<Row> {
        let name = |op| format!("{prefix}_{{N}}_atomic_{op}");
        let head = |op| format!("void {}_nbi({{T}} *fetch, ", name(op));
        let rows = [
            update.map(|op| self.update(types, &name(op))),
            fetch.map(|op| self.fetch(types, &name(op))),
            fetch.map(|op| self.row(types, head(op), "fetch_into({CTX}, By::Quiet, fetch", "*fetch = old")),
        ];
        rows.into_iter().flatten().map(Row::contexts).collect()
    }
}

fn atomics() -> Vec<Row> {
    let builtin = |op: &str, operand| Some(format!("old = __atomic_fetch_{}(at, {operand}, __ATOMIC_ACQ_REL)", op.to_lowercase()));
    let rmw = |op| Amo::with_value(op, builtin(op, "value"));
    let load = Amo("const {T} *source", "load()".into(), Some("__atomic_load(at, &old, __ATOMIC_ACQUIRE)".into()));
    let store = Amo::with_value("Store", Some("__atomic_store(at, &value, __ATOMIC_RELEASE)".into()));
    let swap = Amo::with_value("Swap", Some("__atomic_exchange(at, &value, &old, __ATOMIC_ACQ_REL)".into()));
    let exchange = "old = cond; __atomic_compare_exchange_n(at, &old, value, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)";
    let exchange = Amo("{T} *dest, {T} cond, {T} value", "exchange(cond, value)".into(), Some(exchange.into()));
    let (inc, add) = (Amo("{T} *dest", "by(Amo::Add, 1)".into(), builtin("add", "1")), rmw("Add"));

    let (extended, standard, bitwise): (&[&str], &[&str], &[&str]) = (&[FLOATS, STANDARD_AMO], &[STANDARD_AMO], &[BITWISE_AMO]);
    let (small, floats_too, all): (&[&str], &[&str], &[&str]) = (&[SMALL], &[FLOATS, SMALL], &[FLOATS, SMALL, STANDARD_AMO]);
    let mut rows = Vec::new();
    // The op, its names, the specification's types for it, and those that only we have.
    for (amo, update, fetch, types, more) in [
        (&load, None, Some("fetch"), extended, small),
        (&store, Some("set"), None, extended, small),
        (&swap, None, Some("swap"), extended, small),
        (&exchange, None, Some("compare_swap"), standard, floats_too),
        (&inc, Some("inc"), Some("fetch_inc"), standard, &[]),
        (&add, Some("add"), Some("fetch_add"), standard, floats_too),
        (&rmw("And"), Some("and"), Some("fetch_and"), bitwise, small),
        (&rmw("Or"), Some("or"), Some("fetch_or"), bitwise, small),
        (&rmw("Xor"), Some("xor"), Some("fetch_xor"), bitwise, small),
        (&rmw("Mul"), Some("mul"), Some("fetch_mul"), &[], all),
        (&rmw("Min"), Some("min"), Some("fetch_min"), &[], all),
        (&rmw("Max"), Some("max"), Some("fetch_max"), &[], all),
    ] {
        rows.extend(amo.rows(types, "shmem", update, fetch));
        rows.extend(Amo(amo.0, amo.1.clone(), None).rows(more, "shmemx", update, fetch));
    }
    // The specification has the deprecated names for fewer types than programs use them with.
    rows.extend([
        load.fetch(extended, "shmem_{N}_fetch"),
        store.update(extended, "shmem_{N}_set"),
        swap.fetch(extended, "shmem_{N}_swap"),
        exchange.fetch(standard, "shmem_{N}_cswap"),
        inc.update(standard, "shmem_{N}_inc"),
        inc.fetch(standard, "shmem_{N}_finc"),
        add.update(standard, "shmem_{N}_add"),
        add.fetch(standard, "shmem_{N}_fadd"),
        Amo::with_value("Swap", None).fetch(&["long"], "shmem_swap"),
    ]);
    for (name, op) in [("add", "Add"), ("set", "Store")] {
        let prototype = format!("void shmem_signal_{name}(uint64_t *sig_addr, uint64_t sig_value, int pe)");
        let rust = format!("atomic::signal({{CTX}}, sig_addr, by(Amo::{op}, sig_value), pe)");
        let instruction = format!("isomem_signal({{CTX}}, (uintptr_t)at, sig_value, SHMEM_SIGNAL_{}, pe)", name.to_uppercase());
        rows.push(row(&["uint64"], prototype, rust).direct_if("ISOMEM_ALIGNED(sig_addr)", "sig_addr", "1", &instruction).contexts().generic());
    }
    rows
}

fn waits() -> Vec<Row> {
    let types = &["short ushort", STANDARD_AMO];
    let one = "volatile {T} *ivar, int cmp, {T} cmp_value";
    let (until, until_not) = ("wait::until(ivar, cmp, cmp_value).map(drop)", "wait::until(ivar, wait::CMP_NE, cmp_value).map(drop)");
    let mut rows = vec![
        row(types, format!("void shmem_{{N}}_wait_until({one})"), until).generic(),
        row(types, format!("int shmem_{{N}}_test({one})"), "wait::test(ivar, cmp, cmp_value)").generic(),
        row(&["long"], format!("void shmem_wait_until({one})"), until),
        row(types, "void shmem_{N}_wait(volatile {T} *ivar, {T} cmp_value)", until_not),
        row(&["long"], "void shmem_wait(volatile {T} *ivar, {T} cmp_value)", until_not),
    ];
    rows.extend(singles("
        uint64_t shmem_signal_wait_until(volatile uint64_t *sig_addr, int cmp, uint64_t cmp_value) = wait::until(sig_addr, cmp, cmp_value)
        uint64_t shmem_signal_fetch(const uint64_t *sig_addr) = wait::signal_fetch(sig_addr)
    "));
    for (verb, block, all) in [("wait_until", true, ("void", "all().map(drop)")), ("test", false, ("int", "all()"))] {
        for (which, (result, method), indices) in [("all", all, ""), ("any", ("size_t", "any()"), ""), ("some", ("size_t", "some(indices)"), "size_t *indices, ")] {
            for (suffix, values, against) in [("", "{T} cmp_value", "One(cmp_value)"), ("_vector", "const {T} *cmp_values", "Each(cmp_values)")] {
                let prototype = format!("{result} shmem_{{N}}_{verb}_{which}{suffix}(volatile {{T}} *ivars, size_t nelems, {indices}const int *status, int cmp, {values})");
                let rust = format!("Set {{ ivars, nelems, status, cmp, against: Against::{against}, block: {block} }}.{method}");
                rows.push(row(types, prototype, rust).generic());
            }
        }
    }
    rows
}

fn collectives() -> Vec<Row> {
    let mut rows = singles(&format!("
        void shmem_barrier_all(void) = collective::barrier(Group::WORLD)
        void shmem_sync_all(void) = collective::sync(Group::WORLD)
        status shmem_team_sync(shmem_team_t team) = collective::sync(Group::Team(team))
        void shmem_barrier({ACTIVE_SET}, long *pSync) = collective::barrier({SET_GROUP})
        void shmem_sync({ACTIVE_SET}, long *pSync) = collective::sync({SET_GROUP})
    "));
    let blocks = "blocks(dest, source, nelems)";
    for (op, parameters, arguments) in [
        ("broadcast", "size_t nelems, int PE_root", &*format!("{blocks}, PE_root")),
        ("collect", "size_t nelems", blocks),
        ("fcollect", "size_t nelems", blocks),
        ("alltoall", "size_t nelems", blocks),
        ("alltoalls", "ptrdiff_t dst, ptrdiff_t sst, size_t nelems", "dest.cast::<{B}>(), source.cast(), [dst, sst], nelems"),
    ] {
        let rust = |group| format!("collective::{op}({group}, {arguments})");
        let on_team = |types, name| row(types, format!("status shmem_{name}(shmem_team_t team, {BUFFERS}, {parameters})"), rust("Group::Team(team)"));
        rows.extend([
            on_team(RMA, format!("{{N}}_{op}")).generic(),
            on_team(&["mem"], format!("{op}{{N}}")),
            row(&["32 64"], format!("void shmem_{op}{{N}}({BUFFERS}, {parameters}, {ACTIVE_SET}, long *pSync)"), rust(SET_GROUP)),
        ]);
    }
    rows
}

fn reductions() -> Vec<Row> {
    let mut rows = Vec::new();
    // The operator's name in C and Rust, the teams' types, and those of active sets too.
    for (op, operator, integers, floats) in [
        ("and", "And", BITWISE_REDUCE, &[][..]),
        ("or", "Or", BITWISE_REDUCE, &[]),
        ("xor", "Xor", BITWISE_REDUCE, &[]),
        ("max", "Max", INTEGERS, &[FLOATS]),
        ("min", "Min", INTEGERS, &[FLOATS]),
        ("sum", "Sum", INTEGERS, &[FLOATS, COMPLEX]),
        ("prod", "Product", INTEGERS, &[FLOATS, COMPLEX]),
    ] {
        let mut add = |prefix: &str, of_teams: &[&str], of_sets: &[&str], (module, operator): (&str, &str)| {
            let rust = |function, group, count| format!("{module}::{function}({group}, blocks(dest, source, {count}), {operator})");
            let on_team = |name, function| {
                let row = row(of_teams, format!("status {prefix}_{{N}}_{op}_{name}(shmem_team_t team, {BUFFERS}, size_t nelems)"), rust(function, "Group::Team(team)", "nelems"));
                if prefix == "shmem" { row.generic() } else { row }
            };
            rows.push(on_team("reduce", "all"));
            if op == "sum" {
                rows.extend([on_team("inscan", "inclusive_scan"), on_team("exscan", "exclusive_scan")]);
            }
            let prototype = format!("void shmem_{{N}}_{op}_to_all({BUFFERS}, int nreduce, {ACTIVE_SET}, {{T}} *pWrk, long *pSync)");
            let rust = format!("count(\"nreduce\", nreduce).and_then(|count| {})", rust("all", SET_GROUP, "count"));
            rows.push(row(of_sets, prototype, rust));
        };
        let built_in = ("reduce", &*format!("{{T}}::CODE, ReduceOp::{operator}"));
        add("shmem", &[&[integers], floats].concat(), &[&[ACTIVE_SET_INTEGERS], floats].concat(), built_in);
        if !floats.is_empty() {
            add("shmem", &["longdouble"], &["longdouble"], ("long_double", &format!("long_double::{}", operator.to_uppercase())));
            add("shmemx", &[HALVES], &[], built_in);
        }
    }
    rows
}
