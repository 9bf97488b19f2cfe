// Written by `cargo xtask codegen` from xtask/src/codegen/openshmem/table.rs.

routines! {
shmem_init() = value(init::init(any_is_replaced));
shmem_init_thread(requested: c_int, provided: *mut c_int) -> c_int = value(Ok(outcome::returned("shmem_init_thread", init::init_thread(requested, provided, any_is_replaced))));
shmem_finalize() = value(init::finalize());
shmem_global_exit(exit_status: c_int) = value(job::global_exit(exit_status));
shmem_query_initialized(initialized: *mut c_int) = value(job::query_initialized(initialized));
shmem_query_thread(provided: *mut c_int) = value(job::query_thread(provided));
shmem_pe_accessible(pe: c_int) -> c_int = value(job::pe_accessible(pe));
shmem_info_get_version(major: *mut c_int, minor: *mut c_int) = value(job::get_version(major, minor));
shmem_info_get_name(name: *mut c_char) = value(job::get_name(name));
shmem_pcontrol(level: c_int) = value(Ok(()));
start_pes(npes: c_int) = value(init::start_pes(any_is_replaced));
shmemx_init_with(requested: c_int, pe: c_int, npes: c_int, all_gather: Option<AllGatherFn>, argument: *mut c_void) -> c_int = status(init::init_with(requested, pe, npes, all_gather, argument, any_is_replaced));
shmemx_set_timeout(seconds: f64) = value(timeout::set(seconds));
shmemx_return_errors(on: c_int) -> c_int = value(outcome::return_errors(on));
shmemx_take_error() -> c_int = value(outcome::take_error());
shmemx_error_message() -> *const c_char = value(outcome::error_message());
shmem_my_pe() -> c_int = value(job::my_pe());
_my_pe() -> c_int = value(job::my_pe());
shmem_n_pes() -> c_int = value(job::n_pes());
_num_pes() -> c_int = value(job::n_pes());
shmem_malloc(size: usize) -> *mut c_void = value(alloc::malloc(size));
shmem_malloc_with_hints(size: usize, hints: c_long) -> *mut c_void = value(alloc::malloc(size));
shmem_calloc(count: usize, size: usize) -> *mut c_void = value(alloc::malloc(count.saturating_mul(size)));
shmem_align(alignment: usize, size: usize) -> *mut c_void = value(alloc::align(alignment, size));
shmem_realloc(ptr: *mut c_void, size: usize) -> *mut c_void = value(alloc::realloc(ptr, size));
shmem_free(ptr: *mut c_void) = value(alloc::free(ptr));
shmem_addr_accessible(addr: *const c_void, pe: c_int) -> c_int = value(address::accessible(addr, pe));
shmem_ptr(dest: *const c_void, pe: c_int) -> *mut c_void = value(team::ptr(TeamHandle::WORLD, dest, pe));
shmem_team_ptr(team: TeamHandle, dest: *const c_void, pe: c_int) -> *mut c_void = value(team::ptr(team, dest, pe));
shmem_set_lock(lock: *mut c_long) = value(lock::set(lock));
shmem_test_lock(lock: *mut c_long) -> c_int = status(lock::test(lock));
shmem_clear_lock(lock: *mut c_long) = value(lock::clear(lock));
shmalloc(size: usize) -> *mut c_void = value(alloc::malloc(size));
shmemalign(alignment: usize, size: usize) -> *mut c_void = value(alloc::align(alignment, size));
shrealloc(ptr: *mut c_void, size: usize) -> *mut c_void = value(alloc::realloc(ptr, size));
shfree(ptr: *mut c_void) = value(alloc::free(ptr));
shmem_clear_cache_inv() = value(Ok(()));
shmem_set_cache_inv() = value(Ok(()));
shmem_clear_cache_line_inv(dest: *mut c_void) = value(Ok(()));
shmem_set_cache_line_inv(dest: *mut c_void) = value(Ok(()));
shmem_udcflush() = value(Ok(()));
shmem_udcflush_line(dest: *mut c_void) = value(Ok(()));
shmem_team_my_pe(team: TeamHandle) -> c_int = value(team::my_pe(team));
shmem_team_n_pes(team: TeamHandle) -> c_int = value(team::n_pes(team));
shmem_team_get_config(team: TeamHandle, config_mask: c_long, config: *mut TeamConfig) -> c_int = status(team::get_config(team, config_mask, config));
shmem_team_translate_pe(src_team: TeamHandle, src_pe: c_int, dest_team: TeamHandle) -> c_int = value(team::translate(src_team, src_pe, dest_team));
shmem_team_split_strided(parent_team: TeamHandle, start: c_int, stride: c_int, size: c_int, config: *const TeamConfig, config_mask: c_long, new_team: *mut TeamHandle) -> c_int = status(split::split_strided(parent_team, [start, stride, size], TeamConfig::read(config, config_mask), new_team));
shmem_team_split_2d(parent_team: TeamHandle, xrange: c_int, xaxis_config: *const TeamConfig, xaxis_mask: c_long, xaxis_team: *mut TeamHandle, yaxis_config: *const TeamConfig, yaxis_mask: c_long, yaxis_team: *mut TeamHandle) -> c_int = status(split::split_2d(parent_team, xrange, (TeamConfig::read(xaxis_config, xaxis_mask), xaxis_team), (TeamConfig::read(yaxis_config, yaxis_mask), yaxis_team)));
shmem_team_destroy(team: TeamHandle) = value(split::destroy(team));
shmemx_team_shrink(team: TeamHandle, new_team: *mut TeamHandle) -> c_int = status(recovery::shrink(team, new_team));
shmemx_team_agree(team: TeamHandle, flag: *mut c_int) -> c_int = status(recovery::agree(team, flag));
shmemx_team_lost(team: TeamHandle, pes: *mut c_int, room: usize) -> c_int = value(recovery::lost(team, pes, room));
shmemx_team_revoke(team: TeamHandle) = value(recovery::revoke(team));
shmem_ctx_create(options: c_long, ctx: *mut ContextHandle) -> c_int = status(context::create(TeamHandle::WORLD, ctx));
shmem_team_create_ctx(team: TeamHandle, options: c_long, ctx: *mut ContextHandle) -> c_int = status(context::create(team, ctx));
shmem_ctx_destroy(ctx: ContextHandle) = value(context::destroy(ctx));
shmem_ctx_get_team(ctx: ContextHandle, team: *mut TeamHandle) -> c_int = status(context::get_team(ctx, team));
shmem_ctx_session_start(ctx: ContextHandle, options: c_long, config: *const c_void, config_mask: c_long) = value(context::session(ctx));
shmem_ctx_session_stop(ctx: ContextHandle) = value(context::session(ctx));
shmem_fence() = value(context::fence(ContextHandle::DEFAULT));
shmem_ctx_fence(ctx: ContextHandle) = value(context::fence(ctx));
shmem_quiet() = value(context::quiet(ContextHandle::DEFAULT));
shmem_ctx_quiet(ctx: ContextHandle) = value(context::quiet(ctx));
shmem_pe_quiet(target_pes: *const c_int, npes: usize) = value(context::quiet_pes(ContextHandle::DEFAULT, target_pes, npes));
shmem_ctx_pe_quiet(ctx: ContextHandle, target_pes: *const c_int, npes: usize) = value(context::quiet_pes(ctx, target_pes, npes));
shmem_float_put(dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_double_put(dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_longdouble_put(dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_char_put(dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_schar_put(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_short_put(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int_put(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_long_put(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_longlong_put(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uchar_put(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ushort_put(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint_put(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ulong_put(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ulonglong_put(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int8_put(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int16_put(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int32_put(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int64_put(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint8_put(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint16_put(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint32_put(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint64_put(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_size_put(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ptrdiff_put(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_float_put(ctx: ContextHandle, dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_double_put(ctx: ContextHandle, dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_longdouble_put(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_char_put(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_schar_put(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_short_put(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int_put(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_long_put(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_longlong_put(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uchar_put(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ushort_put(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint_put(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ulong_put(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ulonglong_put(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int8_put(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int16_put(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int32_put(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int64_put(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint8_put(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint16_put(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint32_put(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint64_put(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_size_put(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ptrdiff_put(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_put8(dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_put16(dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_put32(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_put64(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_put128(dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_putmem(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_put8(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_put16(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_put32(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_put64(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_put128(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_putmem(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_float_get(dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_double_get(dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_longdouble_get(dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_char_get(dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_schar_get(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_short_get(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int_get(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_long_get(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_longlong_get(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uchar_get(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ushort_get(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint_get(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ulong_get(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ulonglong_get(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int8_get(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int16_get(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int32_get(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_int64_get(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint8_get(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint16_get(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint32_get(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_uint64_get(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_size_get(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ptrdiff_get(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_float_get(ctx: ContextHandle, dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_double_get(ctx: ContextHandle, dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_longdouble_get(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_char_get(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_schar_get(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_short_get(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int_get(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_long_get(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_longlong_get(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uchar_get(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ushort_get(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint_get(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ulong_get(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ulonglong_get(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int8_get(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int16_get(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int32_get(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_int64_get(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint8_get(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint16_get(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint32_get(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_uint64_get(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_size_get(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_ptrdiff_get(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_get8(dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_get16(dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_get32(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_get64(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_get128(dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_getmem(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_get8(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_get16(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_get32(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_get64(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_get128(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_ctx_getmem(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Return, transfer(dest, source, nelems), pe));
shmem_float_put_signal(dest: *mut f32, source: *const f32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_double_put_signal(dest: *mut f64, source: *const f64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_longdouble_put_signal(dest: *mut LongDouble, source: *const LongDouble, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_char_put_signal(dest: *mut c_char, source: *const c_char, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_schar_put_signal(dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_short_put_signal(dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int_put_signal(dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_long_put_signal(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_longlong_put_signal(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uchar_put_signal(dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ushort_put_signal(dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint_put_signal(dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ulong_put_signal(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ulonglong_put_signal(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int8_put_signal(dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int16_put_signal(dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int32_put_signal(dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int64_put_signal(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint8_put_signal(dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint16_put_signal(dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint32_put_signal(dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint64_put_signal(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_size_put_signal(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ptrdiff_put_signal(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_float_put_signal(ctx: ContextHandle, dest: *mut f32, source: *const f32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_double_put_signal(ctx: ContextHandle, dest: *mut f64, source: *const f64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_longdouble_put_signal(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_char_put_signal(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_schar_put_signal(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_short_put_signal(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int_put_signal(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_long_put_signal(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_longlong_put_signal(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uchar_put_signal(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ushort_put_signal(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint_put_signal(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ulong_put_signal(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ulonglong_put_signal(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int8_put_signal(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int16_put_signal(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int32_put_signal(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int64_put_signal(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint8_put_signal(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint16_put_signal(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint32_put_signal(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint64_put_signal(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_size_put_signal(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ptrdiff_put_signal(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put8_signal(dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put16_signal(dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put32_signal(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put64_signal(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put128_signal(dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_putmem_signal(dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put8_signal(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put16_signal(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put32_signal(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put64_signal(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put128_signal(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_putmem_signal(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Return, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_float_put_nbi(dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_double_put_nbi(dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_longdouble_put_nbi(dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_char_put_nbi(dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_schar_put_nbi(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_short_put_nbi(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int_put_nbi(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_long_put_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_longlong_put_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uchar_put_nbi(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ushort_put_nbi(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint_put_nbi(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ulong_put_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ulonglong_put_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int8_put_nbi(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int16_put_nbi(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int32_put_nbi(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int64_put_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint8_put_nbi(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint16_put_nbi(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint32_put_nbi(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint64_put_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_size_put_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ptrdiff_put_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_float_put_nbi(ctx: ContextHandle, dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_double_put_nbi(ctx: ContextHandle, dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_longdouble_put_nbi(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_char_put_nbi(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_schar_put_nbi(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_short_put_nbi(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int_put_nbi(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_long_put_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_longlong_put_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uchar_put_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ushort_put_nbi(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint_put_nbi(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ulong_put_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ulonglong_put_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int8_put_nbi(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int16_put_nbi(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int32_put_nbi(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int64_put_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint8_put_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint16_put_nbi(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint32_put_nbi(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint64_put_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_size_put_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ptrdiff_put_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_put8_nbi(dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_put16_nbi(dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_put32_nbi(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_put64_nbi(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_put128_nbi(dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_putmem_nbi(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_put8_nbi(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_put16_nbi(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_put32_nbi(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_put64_nbi(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_put128_nbi(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_putmem_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::put(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_float_get_nbi(dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_double_get_nbi(dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_longdouble_get_nbi(dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_char_get_nbi(dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_schar_get_nbi(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_short_get_nbi(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int_get_nbi(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_long_get_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_longlong_get_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uchar_get_nbi(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ushort_get_nbi(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint_get_nbi(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ulong_get_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ulonglong_get_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int8_get_nbi(dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int16_get_nbi(dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int32_get_nbi(dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_int64_get_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint8_get_nbi(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint16_get_nbi(dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint32_get_nbi(dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_uint64_get_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_size_get_nbi(dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ptrdiff_get_nbi(dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_float_get_nbi(ctx: ContextHandle, dest: *mut f32, source: *const f32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_double_get_nbi(ctx: ContextHandle, dest: *mut f64, source: *const f64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_longdouble_get_nbi(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_char_get_nbi(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_schar_get_nbi(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_short_get_nbi(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int_get_nbi(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_long_get_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_longlong_get_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uchar_get_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ushort_get_nbi(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint_get_nbi(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ulong_get_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ulonglong_get_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int8_get_nbi(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int16_get_nbi(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int32_get_nbi(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_int64_get_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint8_get_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint16_get_nbi(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint32_get_nbi(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_uint64_get_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_size_get_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_ptrdiff_get_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_get8_nbi(dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_get16_nbi(dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_get32_nbi(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_get64_nbi(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_get128_nbi(dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_getmem_nbi(dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_get8_nbi(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_get16_nbi(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_get32_nbi(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_get64_nbi(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_get128_nbi(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_ctx_getmem_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, pe: c_int) = value(rma::get(ctx, By::Quiet, transfer(dest, source, nelems), pe));
shmem_float_put_signal_nbi(dest: *mut f32, source: *const f32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_double_put_signal_nbi(dest: *mut f64, source: *const f64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_longdouble_put_signal_nbi(dest: *mut LongDouble, source: *const LongDouble, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_char_put_signal_nbi(dest: *mut c_char, source: *const c_char, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_schar_put_signal_nbi(dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_short_put_signal_nbi(dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int_put_signal_nbi(dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_long_put_signal_nbi(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_longlong_put_signal_nbi(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uchar_put_signal_nbi(dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ushort_put_signal_nbi(dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint_put_signal_nbi(dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ulong_put_signal_nbi(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ulonglong_put_signal_nbi(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int8_put_signal_nbi(dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int16_put_signal_nbi(dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int32_put_signal_nbi(dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_int64_put_signal_nbi(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint8_put_signal_nbi(dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint16_put_signal_nbi(dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint32_put_signal_nbi(dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_uint64_put_signal_nbi(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_size_put_signal_nbi(dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ptrdiff_put_signal_nbi(dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_float_put_signal_nbi(ctx: ContextHandle, dest: *mut f32, source: *const f32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_double_put_signal_nbi(ctx: ContextHandle, dest: *mut f64, source: *const f64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_longdouble_put_signal_nbi(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_char_put_signal_nbi(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_schar_put_signal_nbi(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_short_put_signal_nbi(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int_put_signal_nbi(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_long_put_signal_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_longlong_put_signal_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uchar_put_signal_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ushort_put_signal_nbi(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint_put_signal_nbi(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ulong_put_signal_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ulonglong_put_signal_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int8_put_signal_nbi(ctx: ContextHandle, dest: *mut i8, source: *const i8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int16_put_signal_nbi(ctx: ContextHandle, dest: *mut i16, source: *const i16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int32_put_signal_nbi(ctx: ContextHandle, dest: *mut i32, source: *const i32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_int64_put_signal_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint8_put_signal_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint16_put_signal_nbi(ctx: ContextHandle, dest: *mut u16, source: *const u16, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint32_put_signal_nbi(ctx: ContextHandle, dest: *mut u32, source: *const u32, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_uint64_put_signal_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_size_put_signal_nbi(ctx: ContextHandle, dest: *mut u64, source: *const u64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_ptrdiff_put_signal_nbi(ctx: ContextHandle, dest: *mut i64, source: *const i64, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put8_signal_nbi(dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put16_signal_nbi(dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put32_signal_nbi(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put64_signal_nbi(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_put128_signal_nbi(dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_putmem_signal_nbi(dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ContextHandle::DEFAULT, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put8_signal_nbi(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put16_signal_nbi(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put32_signal_nbi(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put64_signal_nbi(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_put128_signal_nbi(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_ctx_putmem_signal_nbi(ctx: ContextHandle, dest: *mut u8, source: *const u8, nelems: usize, sig_addr: *mut u64, sig_value: u64, sig_op: c_int, pe: c_int) = value(rma::put_signal(ctx, By::Quiet, transfer(dest, source, nelems), signal(sig_addr, sig_value, sig_op), pe));
shmem_float_iput(dest: *mut f32, source: *const f32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_double_iput(dest: *mut f64, source: *const f64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_longdouble_iput(dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_char_iput(dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_schar_iput(dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_short_iput(dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int_iput(dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_long_iput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_longlong_iput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uchar_iput(dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ushort_iput(dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint_iput(dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ulong_iput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ulonglong_iput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int8_iput(dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int16_iput(dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int32_iput(dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int64_iput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint8_iput(dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint16_iput(dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint32_iput(dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint64_iput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_size_iput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ptrdiff_iput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_float_iput(ctx: ContextHandle, dest: *mut f32, source: *const f32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_double_iput(ctx: ContextHandle, dest: *mut f64, source: *const f64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_longdouble_iput(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_char_iput(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_schar_iput(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_short_iput(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int_iput(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_long_iput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_longlong_iput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uchar_iput(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ushort_iput(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint_iput(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ulong_iput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ulonglong_iput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int8_iput(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int16_iput(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int32_iput(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int64_iput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint8_iput(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint16_iput(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint32_iput(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint64_iput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_size_iput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ptrdiff_iput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iput8(dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iput16(dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iput32(dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iput64(dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iput128(dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iput8(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iput16(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iput32(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iput64(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iput128(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_float_ibput(dest: *mut f32, source: *const f32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_double_ibput(dest: *mut f64, source: *const f64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_longdouble_ibput(dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_char_ibput(dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_schar_ibput(dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_short_ibput(dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int_ibput(dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_long_ibput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_longlong_ibput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uchar_ibput(dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ushort_ibput(dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint_ibput(dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ulong_ibput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ulonglong_ibput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int8_ibput(dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int16_ibput(dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int32_ibput(dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int64_ibput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint8_ibput(dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint16_ibput(dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint32_ibput(dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint64_ibput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_size_ibput(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ptrdiff_ibput(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_float_ibput(ctx: ContextHandle, dest: *mut f32, source: *const f32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_double_ibput(ctx: ContextHandle, dest: *mut f64, source: *const f64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_longdouble_ibput(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_char_ibput(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_schar_ibput(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_short_ibput(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int_ibput(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_long_ibput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_longlong_ibput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uchar_ibput(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ushort_ibput(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint_ibput(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ulong_ibput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ulonglong_ibput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int8_ibput(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int16_ibput(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int32_ibput(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int64_ibput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint8_ibput(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint16_ibput(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint32_ibput(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint64_ibput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_size_ibput(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ptrdiff_ibput(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibput8(dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibput16(dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibput32(dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibput64(dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibput128(dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibput8(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibput16(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibput32(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibput64(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibput128(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::put_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_float_iget(dest: *mut f32, source: *const f32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_double_iget(dest: *mut f64, source: *const f64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_longdouble_iget(dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_char_iget(dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_schar_iget(dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_short_iget(dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int_iget(dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_long_iget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_longlong_iget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uchar_iget(dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ushort_iget(dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint_iget(dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ulong_iget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ulonglong_iget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int8_iget(dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int16_iget(dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int32_iget(dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_int64_iget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint8_iget(dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint16_iget(dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint32_iget(dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_uint64_iget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_size_iget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ptrdiff_iget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_float_iget(ctx: ContextHandle, dest: *mut f32, source: *const f32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_double_iget(ctx: ContextHandle, dest: *mut f64, source: *const f64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_longdouble_iget(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_char_iget(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_schar_iget(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_short_iget(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int_iget(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_long_iget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_longlong_iget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uchar_iget(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ushort_iget(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint_iget(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ulong_iget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ulonglong_iget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int8_iget(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int16_iget(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int32_iget(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_int64_iget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint8_iget(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint16_iget(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint32_iget(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_uint64_iget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_size_iget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_ptrdiff_iget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iget8(dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iget16(dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iget32(dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iget64(dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_iget128(dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iget8(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iget16(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iget32(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iget64(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_ctx_iget128(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, nelems: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], 1, nelems), pe));
shmem_float_ibget(dest: *mut f32, source: *const f32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_double_ibget(dest: *mut f64, source: *const f64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_longdouble_ibget(dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_char_ibget(dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_schar_ibget(dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_short_ibget(dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int_ibget(dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_long_ibget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_longlong_ibget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uchar_ibget(dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ushort_ibget(dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint_ibget(dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ulong_ibget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ulonglong_ibget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int8_ibget(dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int16_ibget(dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int32_ibget(dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_int64_ibget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint8_ibget(dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint16_ibget(dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint32_ibget(dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_uint64_ibget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_size_ibget(dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ptrdiff_ibget(dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_float_ibget(ctx: ContextHandle, dest: *mut f32, source: *const f32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_double_ibget(ctx: ContextHandle, dest: *mut f64, source: *const f64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_longdouble_ibget(ctx: ContextHandle, dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_char_ibget(ctx: ContextHandle, dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_schar_ibget(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_short_ibget(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int_ibget(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_long_ibget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_longlong_ibget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uchar_ibget(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ushort_ibget(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint_ibget(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ulong_ibget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ulonglong_ibget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int8_ibget(ctx: ContextHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int16_ibget(ctx: ContextHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int32_ibget(ctx: ContextHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_int64_ibget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint8_ibget(ctx: ContextHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint16_ibget(ctx: ContextHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint32_ibget(ctx: ContextHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_uint64_ibget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_size_ibget(ctx: ContextHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ptrdiff_ibget(ctx: ContextHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibget8(dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibget16(dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibget32(dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibget64(dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ibget128(dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ContextHandle::DEFAULT, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibget8(ctx: ContextHandle, dest: *mut [u8; 1], source: *const [u8; 1], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibget16(ctx: ContextHandle, dest: *mut [u8; 2], source: *const [u8; 2], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibget32(ctx: ContextHandle, dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibget64(ctx: ContextHandle, dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_ctx_ibget128(ctx: ContextHandle, dest: *mut [u8; 16], source: *const [u8; 16], dst: isize, sst: isize, bsize: usize, nblocks: usize, pe: c_int) = value(rma::get_strided(ctx, strided(dest, source, [dst, sst], bsize, nblocks), pe));
shmem_float_p(dest: *mut f32, value: f32, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_double_p(dest: *mut f64, value: f64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_char_p(dest: *mut c_char, value: c_char, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_schar_p(dest: *mut i8, value: i8, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_short_p(dest: *mut i16, value: i16, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_int_p(dest: *mut i32, value: i32, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_long_p(dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_longlong_p(dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_uchar_p(dest: *mut u8, value: u8, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_ushort_p(dest: *mut u16, value: u16, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_uint_p(dest: *mut u32, value: u32, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_ulong_p(dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_ulonglong_p(dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_int8_p(dest: *mut i8, value: i8, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_int16_p(dest: *mut i16, value: i16, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_int32_p(dest: *mut i32, value: i32, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_int64_p(dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_uint8_p(dest: *mut u8, value: u8, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_uint16_p(dest: *mut u16, value: u16, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_uint32_p(dest: *mut u32, value: u32, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_uint64_p(dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_size_p(dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_ptrdiff_p(dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ContextHandle::DEFAULT, dest, value, pe));
shmem_ctx_float_p(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_double_p(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_char_p(ctx: ContextHandle, dest: *mut c_char, value: c_char, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_schar_p(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_short_p(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_int_p(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_long_p(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_longlong_p(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_uchar_p(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_ushort_p(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_uint_p(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_ulong_p(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_ulonglong_p(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_int8_p(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_int16_p(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_int32_p(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_int64_p(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_uint8_p(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_uint16_p(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_uint32_p(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_uint64_p(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_size_p(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_ctx_ptrdiff_p(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(rma::put_one(ctx, dest, value, pe));
shmem_float_g(source: *const f32, pe: c_int) -> f32 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_double_g(source: *const f64, pe: c_int) -> f64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_char_g(source: *const c_char, pe: c_int) -> c_char = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_schar_g(source: *const i8, pe: c_int) -> i8 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_short_g(source: *const i16, pe: c_int) -> i16 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_int_g(source: *const i32, pe: c_int) -> i32 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_long_g(source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_longlong_g(source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_uchar_g(source: *const u8, pe: c_int) -> u8 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_ushort_g(source: *const u16, pe: c_int) -> u16 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_uint_g(source: *const u32, pe: c_int) -> u32 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_ulong_g(source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_ulonglong_g(source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_int8_g(source: *const i8, pe: c_int) -> i8 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_int16_g(source: *const i16, pe: c_int) -> i16 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_int32_g(source: *const i32, pe: c_int) -> i32 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_int64_g(source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_uint8_g(source: *const u8, pe: c_int) -> u8 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_uint16_g(source: *const u16, pe: c_int) -> u16 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_uint32_g(source: *const u32, pe: c_int) -> u32 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_uint64_g(source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_size_g(source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_ptrdiff_g(source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ContextHandle::DEFAULT, source, pe));
shmem_ctx_float_g(ctx: ContextHandle, source: *const f32, pe: c_int) -> f32 = value(rma::get_one(ctx, source, pe));
shmem_ctx_double_g(ctx: ContextHandle, source: *const f64, pe: c_int) -> f64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_char_g(ctx: ContextHandle, source: *const c_char, pe: c_int) -> c_char = value(rma::get_one(ctx, source, pe));
shmem_ctx_schar_g(ctx: ContextHandle, source: *const i8, pe: c_int) -> i8 = value(rma::get_one(ctx, source, pe));
shmem_ctx_short_g(ctx: ContextHandle, source: *const i16, pe: c_int) -> i16 = value(rma::get_one(ctx, source, pe));
shmem_ctx_int_g(ctx: ContextHandle, source: *const i32, pe: c_int) -> i32 = value(rma::get_one(ctx, source, pe));
shmem_ctx_long_g(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_longlong_g(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_uchar_g(ctx: ContextHandle, source: *const u8, pe: c_int) -> u8 = value(rma::get_one(ctx, source, pe));
shmem_ctx_ushort_g(ctx: ContextHandle, source: *const u16, pe: c_int) -> u16 = value(rma::get_one(ctx, source, pe));
shmem_ctx_uint_g(ctx: ContextHandle, source: *const u32, pe: c_int) -> u32 = value(rma::get_one(ctx, source, pe));
shmem_ctx_ulong_g(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_ulonglong_g(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_int8_g(ctx: ContextHandle, source: *const i8, pe: c_int) -> i8 = value(rma::get_one(ctx, source, pe));
shmem_ctx_int16_g(ctx: ContextHandle, source: *const i16, pe: c_int) -> i16 = value(rma::get_one(ctx, source, pe));
shmem_ctx_int32_g(ctx: ContextHandle, source: *const i32, pe: c_int) -> i32 = value(rma::get_one(ctx, source, pe));
shmem_ctx_int64_g(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_uint8_g(ctx: ContextHandle, source: *const u8, pe: c_int) -> u8 = value(rma::get_one(ctx, source, pe));
shmem_ctx_uint16_g(ctx: ContextHandle, source: *const u16, pe: c_int) -> u16 = value(rma::get_one(ctx, source, pe));
shmem_ctx_uint32_g(ctx: ContextHandle, source: *const u32, pe: c_int) -> u32 = value(rma::get_one(ctx, source, pe));
shmem_ctx_uint64_g(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_size_g(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(rma::get_one(ctx, source, pe));
shmem_ctx_ptrdiff_g(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(rma::get_one(ctx, source, pe));
shmem_float_atomic_fetch(source: *const f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_double_atomic_fetch(source: *const f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_int_atomic_fetch(source: *const i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_long_atomic_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_longlong_atomic_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_uint_atomic_fetch(source: *const u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_ulong_atomic_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_ulonglong_atomic_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_int32_atomic_fetch(source: *const i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_int64_atomic_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_uint32_atomic_fetch(source: *const u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_uint64_atomic_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_size_atomic_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_ptrdiff_atomic_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_ctx_float_atomic_fetch(ctx: ContextHandle, source: *const f32, pe: c_int) -> f32 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_double_atomic_fetch(ctx: ContextHandle, source: *const f64, pe: c_int) -> f64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_int_atomic_fetch(ctx: ContextHandle, source: *const i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_long_atomic_fetch(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_longlong_atomic_fetch(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_uint_atomic_fetch(ctx: ContextHandle, source: *const u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_ulong_atomic_fetch(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_ulonglong_atomic_fetch(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_int32_atomic_fetch(ctx: ContextHandle, source: *const i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_int64_atomic_fetch(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_uint32_atomic_fetch(ctx: ContextHandle, source: *const u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_uint64_atomic_fetch(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_size_atomic_fetch(ctx: ContextHandle, source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_ctx_ptrdiff_atomic_fetch(ctx: ContextHandle, source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, source, load(), pe));
shmem_float_atomic_fetch_nbi(fetch: *mut f32, source: *const f32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_double_atomic_fetch_nbi(fetch: *mut f64, source: *const f64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_int_atomic_fetch_nbi(fetch: *mut i32, source: *const i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_long_atomic_fetch_nbi(fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_longlong_atomic_fetch_nbi(fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_uint_atomic_fetch_nbi(fetch: *mut u32, source: *const u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_ulong_atomic_fetch_nbi(fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_ulonglong_atomic_fetch_nbi(fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_int32_atomic_fetch_nbi(fetch: *mut i32, source: *const i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_int64_atomic_fetch_nbi(fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_uint32_atomic_fetch_nbi(fetch: *mut u32, source: *const u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_uint64_atomic_fetch_nbi(fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_size_atomic_fetch_nbi(fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_ptrdiff_atomic_fetch_nbi(fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmem_ctx_float_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut f32, source: *const f32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_double_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut f64, source: *const f64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_int_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i32, source: *const i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_long_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_longlong_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_uint_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u32, source: *const u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_ulong_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_ulonglong_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_int32_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i32, source: *const i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_int64_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_uint32_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u32, source: *const u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_uint64_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_size_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u64, source: *const u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_ctx_ptrdiff_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i64, source: *const i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmemx_int8_atomic_fetch(source: *const i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmemx_int16_atomic_fetch(source: *const i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmemx_uint8_atomic_fetch(source: *const u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmemx_uint16_atomic_fetch(source: *const u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmemx_ctx_int8_atomic_fetch(ctx: ContextHandle, source: *const i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, source, load(), pe));
shmemx_ctx_int16_atomic_fetch(ctx: ContextHandle, source: *const i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, source, load(), pe));
shmemx_ctx_uint8_atomic_fetch(ctx: ContextHandle, source: *const u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, source, load(), pe));
shmemx_ctx_uint16_atomic_fetch(ctx: ContextHandle, source: *const u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, source, load(), pe));
shmemx_int8_atomic_fetch_nbi(fetch: *mut i8, source: *const i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmemx_int16_atomic_fetch_nbi(fetch: *mut i16, source: *const i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmemx_uint8_atomic_fetch_nbi(fetch: *mut u8, source: *const u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmemx_uint16_atomic_fetch_nbi(fetch: *mut u16, source: *const u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, source, load(), pe));
shmemx_ctx_int8_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i8, source: *const i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmemx_ctx_int16_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut i16, source: *const i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmemx_ctx_uint8_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u8, source: *const u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmemx_ctx_uint16_atomic_fetch_nbi(ctx: ContextHandle, fetch: *mut u16, source: *const u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, source, load(), pe));
shmem_float_atomic_set(dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_double_atomic_set(dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_int_atomic_set(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_long_atomic_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_longlong_atomic_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_uint_atomic_set(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_ulong_atomic_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_ulonglong_atomic_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_int32_atomic_set(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_int64_atomic_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_uint32_atomic_set(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_uint64_atomic_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_size_atomic_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_ptrdiff_atomic_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_ctx_float_atomic_set(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_double_atomic_set(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_int_atomic_set(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_long_atomic_set(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_longlong_atomic_set(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_uint_atomic_set(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_ulong_atomic_set(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_ulonglong_atomic_set(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_int32_atomic_set(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_int64_atomic_set(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_uint32_atomic_set(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_uint64_atomic_set(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_size_atomic_set(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_ctx_ptrdiff_atomic_set(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmemx_int8_atomic_set(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmemx_int16_atomic_set(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmemx_uint8_atomic_set(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmemx_uint16_atomic_set(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmemx_ctx_int8_atomic_set(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmemx_ctx_int16_atomic_set(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmemx_ctx_uint8_atomic_set(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmemx_ctx_uint16_atomic_set(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Store, value), pe));
shmem_float_atomic_swap(dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_double_atomic_swap(dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_int_atomic_swap(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_long_atomic_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_longlong_atomic_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_uint_atomic_swap(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_ulong_atomic_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_ulonglong_atomic_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_int32_atomic_swap(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_int64_atomic_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_uint32_atomic_swap(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_uint64_atomic_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_size_atomic_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_ptrdiff_atomic_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_ctx_float_atomic_swap(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_double_atomic_swap(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_int_atomic_swap(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_long_atomic_swap(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_longlong_atomic_swap(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_uint_atomic_swap(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_ulong_atomic_swap(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_ulonglong_atomic_swap(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_int32_atomic_swap(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_int64_atomic_swap(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_uint32_atomic_swap(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_uint64_atomic_swap(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_size_atomic_swap(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_ctx_ptrdiff_atomic_swap(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmem_float_atomic_swap_nbi(fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_double_atomic_swap_nbi(fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_int_atomic_swap_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_long_atomic_swap_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_longlong_atomic_swap_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_uint_atomic_swap_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ulong_atomic_swap_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ulonglong_atomic_swap_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_int32_atomic_swap_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_int64_atomic_swap_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_uint32_atomic_swap_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_uint64_atomic_swap_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_size_atomic_swap_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ptrdiff_atomic_swap_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_float_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_double_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_int_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_long_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_longlong_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_uint_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_ulong_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_ulonglong_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_int32_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_int64_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_uint32_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_uint64_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_size_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_ctx_ptrdiff_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_int8_atomic_swap(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmemx_int16_atomic_swap(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmemx_uint8_atomic_swap(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmemx_uint16_atomic_swap(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmemx_ctx_int8_atomic_swap(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmemx_ctx_int16_atomic_swap(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmemx_ctx_uint8_atomic_swap(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmemx_ctx_uint16_atomic_swap(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::Swap, value), pe));
shmemx_int8_atomic_swap_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_int16_atomic_swap_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_uint8_atomic_swap_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_uint16_atomic_swap_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_ctx_int8_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_ctx_int16_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_ctx_uint8_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmemx_ctx_uint16_atomic_swap_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Swap, value), pe));
shmem_int_atomic_compare_swap(dest: *mut i32, cond: i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_long_atomic_compare_swap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_longlong_atomic_compare_swap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_uint_atomic_compare_swap(dest: *mut u32, cond: u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_ulong_atomic_compare_swap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_ulonglong_atomic_compare_swap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_int32_atomic_compare_swap(dest: *mut i32, cond: i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_int64_atomic_compare_swap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_uint32_atomic_compare_swap(dest: *mut u32, cond: u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_uint64_atomic_compare_swap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_size_atomic_compare_swap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_ptrdiff_atomic_compare_swap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_ctx_int_atomic_compare_swap(ctx: ContextHandle, dest: *mut i32, cond: i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_long_atomic_compare_swap(ctx: ContextHandle, dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_longlong_atomic_compare_swap(ctx: ContextHandle, dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_uint_atomic_compare_swap(ctx: ContextHandle, dest: *mut u32, cond: u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_ulong_atomic_compare_swap(ctx: ContextHandle, dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_ulonglong_atomic_compare_swap(ctx: ContextHandle, dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_int32_atomic_compare_swap(ctx: ContextHandle, dest: *mut i32, cond: i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_int64_atomic_compare_swap(ctx: ContextHandle, dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_uint32_atomic_compare_swap(ctx: ContextHandle, dest: *mut u32, cond: u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_uint64_atomic_compare_swap(ctx: ContextHandle, dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_size_atomic_compare_swap(ctx: ContextHandle, dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_ctx_ptrdiff_atomic_compare_swap(ctx: ContextHandle, dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmem_int_atomic_compare_swap_nbi(fetch: *mut i32, dest: *mut i32, cond: i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_long_atomic_compare_swap_nbi(fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_longlong_atomic_compare_swap_nbi(fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_uint_atomic_compare_swap_nbi(fetch: *mut u32, dest: *mut u32, cond: u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ulong_atomic_compare_swap_nbi(fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ulonglong_atomic_compare_swap_nbi(fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_int32_atomic_compare_swap_nbi(fetch: *mut i32, dest: *mut i32, cond: i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_int64_atomic_compare_swap_nbi(fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_uint32_atomic_compare_swap_nbi(fetch: *mut u32, dest: *mut u32, cond: u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_uint64_atomic_compare_swap_nbi(fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_size_atomic_compare_swap_nbi(fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ptrdiff_atomic_compare_swap_nbi(fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_int_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, cond: i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_long_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_longlong_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_uint_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, cond: u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_ulong_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_ulonglong_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_int32_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, cond: i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_int64_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_uint32_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, cond: u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_uint64_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_size_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, cond: u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_ctx_ptrdiff_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, cond: i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_float_atomic_compare_swap(dest: *mut f32, cond: f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmemx_double_atomic_compare_swap(dest: *mut f64, cond: f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmemx_int8_atomic_compare_swap(dest: *mut i8, cond: i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmemx_int16_atomic_compare_swap(dest: *mut i16, cond: i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmemx_uint8_atomic_compare_swap(dest: *mut u8, cond: u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmemx_uint16_atomic_compare_swap(dest: *mut u16, cond: u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmemx_ctx_float_atomic_compare_swap(ctx: ContextHandle, dest: *mut f32, cond: f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmemx_ctx_double_atomic_compare_swap(ctx: ContextHandle, dest: *mut f64, cond: f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmemx_ctx_int8_atomic_compare_swap(ctx: ContextHandle, dest: *mut i8, cond: i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmemx_ctx_int16_atomic_compare_swap(ctx: ContextHandle, dest: *mut i16, cond: i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmemx_ctx_uint8_atomic_compare_swap(ctx: ContextHandle, dest: *mut u8, cond: u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmemx_ctx_uint16_atomic_compare_swap(ctx: ContextHandle, dest: *mut u16, cond: u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, exchange(cond, value), pe));
shmemx_float_atomic_compare_swap_nbi(fetch: *mut f32, dest: *mut f32, cond: f32, value: f32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_double_atomic_compare_swap_nbi(fetch: *mut f64, dest: *mut f64, cond: f64, value: f64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_int8_atomic_compare_swap_nbi(fetch: *mut i8, dest: *mut i8, cond: i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_int16_atomic_compare_swap_nbi(fetch: *mut i16, dest: *mut i16, cond: i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_uint8_atomic_compare_swap_nbi(fetch: *mut u8, dest: *mut u8, cond: u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_uint16_atomic_compare_swap_nbi(fetch: *mut u16, dest: *mut u16, cond: u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_ctx_float_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut f32, dest: *mut f32, cond: f32, value: f32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_ctx_double_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut f64, dest: *mut f64, cond: f64, value: f64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_ctx_int8_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, cond: i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_ctx_int16_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, cond: i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_ctx_uint8_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, cond: u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmemx_ctx_uint16_atomic_compare_swap_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, cond: u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, exchange(cond, value), pe));
shmem_int_atomic_inc(dest: *mut i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_long_atomic_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_longlong_atomic_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint_atomic_inc(dest: *mut u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulong_atomic_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulonglong_atomic_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int32_atomic_inc(dest: *mut i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int64_atomic_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint32_atomic_inc(dest: *mut u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint64_atomic_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_size_atomic_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ptrdiff_atomic_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ctx_int_atomic_inc(ctx: ContextHandle, dest: *mut i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_long_atomic_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_longlong_atomic_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint_atomic_inc(ctx: ContextHandle, dest: *mut u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_ulong_atomic_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_ulonglong_atomic_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_int32_atomic_inc(ctx: ContextHandle, dest: *mut i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_int64_atomic_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint32_atomic_inc(ctx: ContextHandle, dest: *mut u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint64_atomic_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_size_atomic_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_ptrdiff_atomic_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, 1), pe));
shmem_int_atomic_fetch_inc(dest: *mut i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_long_atomic_fetch_inc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_longlong_atomic_fetch_inc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint_atomic_fetch_inc(dest: *mut u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulong_atomic_fetch_inc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulonglong_atomic_fetch_inc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int32_atomic_fetch_inc(dest: *mut i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int64_atomic_fetch_inc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint32_atomic_fetch_inc(dest: *mut u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint64_atomic_fetch_inc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_size_atomic_fetch_inc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ptrdiff_atomic_fetch_inc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ctx_int_atomic_fetch_inc(ctx: ContextHandle, dest: *mut i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_long_atomic_fetch_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_longlong_atomic_fetch_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint_atomic_fetch_inc(ctx: ContextHandle, dest: *mut u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_ulong_atomic_fetch_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_ulonglong_atomic_fetch_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_int32_atomic_fetch_inc(ctx: ContextHandle, dest: *mut i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_int64_atomic_fetch_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint32_atomic_fetch_inc(ctx: ContextHandle, dest: *mut u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint64_atomic_fetch_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_size_atomic_fetch_inc(ctx: ContextHandle, dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_ctx_ptrdiff_atomic_fetch_inc(ctx: ContextHandle, dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, 1), pe));
shmem_int_atomic_fetch_inc_nbi(fetch: *mut i32, dest: *mut i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_long_atomic_fetch_inc_nbi(fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_longlong_atomic_fetch_inc_nbi(fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_uint_atomic_fetch_inc_nbi(fetch: *mut u32, dest: *mut u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ulong_atomic_fetch_inc_nbi(fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ulonglong_atomic_fetch_inc_nbi(fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_int32_atomic_fetch_inc_nbi(fetch: *mut i32, dest: *mut i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_int64_atomic_fetch_inc_nbi(fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_uint32_atomic_fetch_inc_nbi(fetch: *mut u32, dest: *mut u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_uint64_atomic_fetch_inc_nbi(fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_size_atomic_fetch_inc_nbi(fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ptrdiff_atomic_fetch_inc_nbi(fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_int_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_long_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_longlong_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_ulong_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_ulonglong_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_int32_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_int64_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint32_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_uint64_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_size_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_ctx_ptrdiff_atomic_fetch_inc_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, 1), pe));
shmem_int_atomic_add(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_long_atomic_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_longlong_atomic_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint_atomic_add(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulong_atomic_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulonglong_atomic_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int32_atomic_add(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int64_atomic_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint32_atomic_add(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint64_atomic_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_size_atomic_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ptrdiff_atomic_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ctx_int_atomic_add(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_long_atomic_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_longlong_atomic_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_uint_atomic_add(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_ulong_atomic_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_ulonglong_atomic_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_int32_atomic_add(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_int64_atomic_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_uint32_atomic_add(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_uint64_atomic_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_size_atomic_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_ptrdiff_atomic_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmem_int_atomic_fetch_add(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_long_atomic_fetch_add(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_longlong_atomic_fetch_add(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint_atomic_fetch_add(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulong_atomic_fetch_add(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulonglong_atomic_fetch_add(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int32_atomic_fetch_add(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int64_atomic_fetch_add(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint32_atomic_fetch_add(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint64_atomic_fetch_add(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_size_atomic_fetch_add(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ptrdiff_atomic_fetch_add(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ctx_int_atomic_fetch_add(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_long_atomic_fetch_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_longlong_atomic_fetch_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_uint_atomic_fetch_add(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_ulong_atomic_fetch_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_ulonglong_atomic_fetch_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_int32_atomic_fetch_add(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_int64_atomic_fetch_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_uint32_atomic_fetch_add(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_uint64_atomic_fetch_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_size_atomic_fetch_add(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_ctx_ptrdiff_atomic_fetch_add(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmem_int_atomic_fetch_add_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_long_atomic_fetch_add_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_longlong_atomic_fetch_add_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_uint_atomic_fetch_add_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ulong_atomic_fetch_add_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ulonglong_atomic_fetch_add_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_int32_atomic_fetch_add_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_int64_atomic_fetch_add_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_uint32_atomic_fetch_add_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_uint64_atomic_fetch_add_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_size_atomic_fetch_add_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ptrdiff_atomic_fetch_add_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_int_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_long_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_longlong_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_uint_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_ulong_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_ulonglong_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_int32_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_int64_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_uint32_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_uint64_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_size_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_ctx_ptrdiff_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_float_atomic_add(dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_double_atomic_add(dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_int8_atomic_add(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_int16_atomic_add(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_uint8_atomic_add(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_uint16_atomic_add(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_ctx_float_atomic_add(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_double_atomic_add(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_int8_atomic_add(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_int16_atomic_add(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_uint8_atomic_add(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_uint16_atomic_add(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Add, value), pe));
shmemx_float_atomic_fetch_add(dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_double_atomic_fetch_add(dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_int8_atomic_fetch_add(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_int16_atomic_fetch_add(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_uint8_atomic_fetch_add(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_uint16_atomic_fetch_add(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmemx_ctx_float_atomic_fetch_add(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_double_atomic_fetch_add(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_int8_atomic_fetch_add(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_int16_atomic_fetch_add(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_uint8_atomic_fetch_add(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmemx_ctx_uint16_atomic_fetch_add(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::Add, value), pe));
shmemx_float_atomic_fetch_add_nbi(fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_double_atomic_fetch_add_nbi(fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_int8_atomic_fetch_add_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_int16_atomic_fetch_add_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_uint8_atomic_fetch_add_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_uint16_atomic_fetch_add_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_ctx_float_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_ctx_double_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_ctx_int8_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_ctx_int16_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_ctx_uint8_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmemx_ctx_uint16_atomic_fetch_add_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Add, value), pe));
shmem_int_atomic_and(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_long_atomic_and(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_longlong_atomic_and(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_uint_atomic_and(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_ulong_atomic_and(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_ulonglong_atomic_and(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_int32_atomic_and(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_int64_atomic_and(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_uint32_atomic_and(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_uint64_atomic_and(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_ctx_int_atomic_and(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_long_atomic_and(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_longlong_atomic_and(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_uint_atomic_and(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_ulong_atomic_and(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_ulonglong_atomic_and(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_int32_atomic_and(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_int64_atomic_and(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_uint32_atomic_and(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_uint64_atomic_and(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmem_int_atomic_fetch_and(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_long_atomic_fetch_and(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_longlong_atomic_fetch_and(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_uint_atomic_fetch_and(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_ulong_atomic_fetch_and(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_ulonglong_atomic_fetch_and(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_int32_atomic_fetch_and(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_int64_atomic_fetch_and(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_uint32_atomic_fetch_and(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_uint64_atomic_fetch_and(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmem_ctx_int_atomic_fetch_and(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_long_atomic_fetch_and(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_longlong_atomic_fetch_and(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_uint_atomic_fetch_and(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_ulong_atomic_fetch_and(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_ulonglong_atomic_fetch_and(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_int32_atomic_fetch_and(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_int64_atomic_fetch_and(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_uint32_atomic_fetch_and(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_ctx_uint64_atomic_fetch_and(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmem_int_atomic_fetch_and_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_long_atomic_fetch_and_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_longlong_atomic_fetch_and_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_uint_atomic_fetch_and_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ulong_atomic_fetch_and_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ulonglong_atomic_fetch_and_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_int32_atomic_fetch_and_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_int64_atomic_fetch_and_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_uint32_atomic_fetch_and_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_uint64_atomic_fetch_and_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_int_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_long_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_longlong_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_uint_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_ulong_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_ulonglong_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_int32_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_int64_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_uint32_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_ctx_uint64_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_int8_atomic_and(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_int16_atomic_and(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_uint8_atomic_and(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_uint16_atomic_and(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_ctx_int8_atomic_and(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmemx_ctx_int16_atomic_and(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmemx_ctx_uint8_atomic_and(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmemx_ctx_uint16_atomic_and(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::And, value), pe));
shmemx_int8_atomic_fetch_and(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_int16_atomic_fetch_and(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_uint8_atomic_fetch_and(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_uint16_atomic_fetch_and(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::And, value), pe));
shmemx_ctx_int8_atomic_fetch_and(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmemx_ctx_int16_atomic_fetch_and(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmemx_ctx_uint8_atomic_fetch_and(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmemx_ctx_uint16_atomic_fetch_and(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::And, value), pe));
shmemx_int8_atomic_fetch_and_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_int16_atomic_fetch_and_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_uint8_atomic_fetch_and_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_uint16_atomic_fetch_and_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_ctx_int8_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_ctx_int16_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_ctx_uint8_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmemx_ctx_uint16_atomic_fetch_and_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::And, value), pe));
shmem_int_atomic_or(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_long_atomic_or(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_longlong_atomic_or(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_uint_atomic_or(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_ulong_atomic_or(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_ulonglong_atomic_or(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_int32_atomic_or(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_int64_atomic_or(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_uint32_atomic_or(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_uint64_atomic_or(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_ctx_int_atomic_or(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_long_atomic_or(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_longlong_atomic_or(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_uint_atomic_or(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_ulong_atomic_or(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_ulonglong_atomic_or(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_int32_atomic_or(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_int64_atomic_or(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_uint32_atomic_or(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_uint64_atomic_or(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmem_int_atomic_fetch_or(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_long_atomic_fetch_or(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_longlong_atomic_fetch_or(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_uint_atomic_fetch_or(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_ulong_atomic_fetch_or(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_ulonglong_atomic_fetch_or(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_int32_atomic_fetch_or(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_int64_atomic_fetch_or(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_uint32_atomic_fetch_or(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_uint64_atomic_fetch_or(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmem_ctx_int_atomic_fetch_or(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_long_atomic_fetch_or(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_longlong_atomic_fetch_or(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_uint_atomic_fetch_or(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_ulong_atomic_fetch_or(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_ulonglong_atomic_fetch_or(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_int32_atomic_fetch_or(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_int64_atomic_fetch_or(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_uint32_atomic_fetch_or(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_ctx_uint64_atomic_fetch_or(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmem_int_atomic_fetch_or_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_long_atomic_fetch_or_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_longlong_atomic_fetch_or_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_uint_atomic_fetch_or_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ulong_atomic_fetch_or_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ulonglong_atomic_fetch_or_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_int32_atomic_fetch_or_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_int64_atomic_fetch_or_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_uint32_atomic_fetch_or_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_uint64_atomic_fetch_or_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_int_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_long_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_longlong_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_uint_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_ulong_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_ulonglong_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_int32_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_int64_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_uint32_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_ctx_uint64_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_int8_atomic_or(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_int16_atomic_or(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_uint8_atomic_or(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_uint16_atomic_or(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_ctx_int8_atomic_or(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmemx_ctx_int16_atomic_or(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmemx_ctx_uint8_atomic_or(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmemx_ctx_uint16_atomic_or(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Or, value), pe));
shmemx_int8_atomic_fetch_or(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_int16_atomic_fetch_or(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_uint8_atomic_fetch_or(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_uint16_atomic_fetch_or(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Or, value), pe));
shmemx_ctx_int8_atomic_fetch_or(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmemx_ctx_int16_atomic_fetch_or(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmemx_ctx_uint8_atomic_fetch_or(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmemx_ctx_uint16_atomic_fetch_or(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::Or, value), pe));
shmemx_int8_atomic_fetch_or_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_int16_atomic_fetch_or_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_uint8_atomic_fetch_or_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_uint16_atomic_fetch_or_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_ctx_int8_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_ctx_int16_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_ctx_uint8_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmemx_ctx_uint16_atomic_fetch_or_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Or, value), pe));
shmem_int_atomic_xor(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_long_atomic_xor(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_longlong_atomic_xor(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_uint_atomic_xor(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_ulong_atomic_xor(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_ulonglong_atomic_xor(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_int32_atomic_xor(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_int64_atomic_xor(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_uint32_atomic_xor(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_uint64_atomic_xor(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_ctx_int_atomic_xor(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_long_atomic_xor(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_longlong_atomic_xor(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint_atomic_xor(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_ulong_atomic_xor(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_ulonglong_atomic_xor(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_int32_atomic_xor(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_int64_atomic_xor(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint32_atomic_xor(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint64_atomic_xor(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmem_int_atomic_fetch_xor(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_long_atomic_fetch_xor(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_longlong_atomic_fetch_xor(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_uint_atomic_fetch_xor(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_ulong_atomic_fetch_xor(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_ulonglong_atomic_fetch_xor(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_int32_atomic_fetch_xor(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_int64_atomic_fetch_xor(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_uint32_atomic_fetch_xor(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_uint64_atomic_fetch_xor(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmem_ctx_int_atomic_fetch_xor(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_long_atomic_fetch_xor(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_longlong_atomic_fetch_xor(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint_atomic_fetch_xor(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_ulong_atomic_fetch_xor(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_ulonglong_atomic_fetch_xor(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_int32_atomic_fetch_xor(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_int64_atomic_fetch_xor(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint32_atomic_fetch_xor(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint64_atomic_fetch_xor(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmem_int_atomic_fetch_xor_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_long_atomic_fetch_xor_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_longlong_atomic_fetch_xor_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_uint_atomic_fetch_xor_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ulong_atomic_fetch_xor_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ulonglong_atomic_fetch_xor_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_int32_atomic_fetch_xor_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_int64_atomic_fetch_xor_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_uint32_atomic_fetch_xor_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_uint64_atomic_fetch_xor_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_int_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_long_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_longlong_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_ulong_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_ulonglong_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_int32_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_int64_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint32_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmem_ctx_uint64_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_int8_atomic_xor(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_int16_atomic_xor(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_uint8_atomic_xor(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_uint16_atomic_xor(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_ctx_int8_atomic_xor(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmemx_ctx_int16_atomic_xor(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmemx_ctx_uint8_atomic_xor(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmemx_ctx_uint16_atomic_xor(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Xor, value), pe));
shmemx_int8_atomic_fetch_xor(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_int16_atomic_fetch_xor(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_uint8_atomic_fetch_xor(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_uint16_atomic_fetch_xor(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Xor, value), pe));
shmemx_ctx_int8_atomic_fetch_xor(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmemx_ctx_int16_atomic_fetch_xor(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmemx_ctx_uint8_atomic_fetch_xor(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmemx_ctx_uint16_atomic_fetch_xor(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::Xor, value), pe));
shmemx_int8_atomic_fetch_xor_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_int16_atomic_fetch_xor_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_uint8_atomic_fetch_xor_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_uint16_atomic_fetch_xor_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_ctx_int8_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_ctx_int16_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_ctx_uint8_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_ctx_uint16_atomic_fetch_xor_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Xor, value), pe));
shmemx_float_atomic_mul(dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_double_atomic_mul(dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int8_atomic_mul(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int16_atomic_mul(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint8_atomic_mul(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint16_atomic_mul(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int_atomic_mul(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_long_atomic_mul(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_longlong_atomic_mul(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint_atomic_mul(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ulong_atomic_mul(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ulonglong_atomic_mul(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int32_atomic_mul(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int64_atomic_mul(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint32_atomic_mul(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint64_atomic_mul(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_size_atomic_mul(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ptrdiff_atomic_mul(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ctx_float_atomic_mul(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_double_atomic_mul(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int8_atomic_mul(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int16_atomic_mul(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint8_atomic_mul(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint16_atomic_mul(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int_atomic_mul(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_long_atomic_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_longlong_atomic_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint_atomic_mul(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ulong_atomic_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ulonglong_atomic_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int32_atomic_mul(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int64_atomic_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint32_atomic_mul(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint64_atomic_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_size_atomic_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ptrdiff_atomic_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Mul, value), pe));
shmemx_float_atomic_fetch_mul(dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_double_atomic_fetch_mul(dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int8_atomic_fetch_mul(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int16_atomic_fetch_mul(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint8_atomic_fetch_mul(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint16_atomic_fetch_mul(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int_atomic_fetch_mul(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_long_atomic_fetch_mul(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_longlong_atomic_fetch_mul(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint_atomic_fetch_mul(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ulong_atomic_fetch_mul(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ulonglong_atomic_fetch_mul(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int32_atomic_fetch_mul(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_int64_atomic_fetch_mul(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint32_atomic_fetch_mul(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_uint64_atomic_fetch_mul(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_size_atomic_fetch_mul(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ptrdiff_atomic_fetch_mul(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Mul, value), pe));
shmemx_ctx_float_atomic_fetch_mul(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_double_atomic_fetch_mul(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int8_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int16_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint8_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint16_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_long_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_longlong_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ulong_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ulonglong_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int32_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int64_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint32_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint64_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_size_atomic_fetch_mul(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ptrdiff_atomic_fetch_mul(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Mul, value), pe));
shmemx_float_atomic_fetch_mul_nbi(fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_double_atomic_fetch_mul_nbi(fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_int8_atomic_fetch_mul_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_int16_atomic_fetch_mul_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_uint8_atomic_fetch_mul_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_uint16_atomic_fetch_mul_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_int_atomic_fetch_mul_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_long_atomic_fetch_mul_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_longlong_atomic_fetch_mul_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_uint_atomic_fetch_mul_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ulong_atomic_fetch_mul_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ulonglong_atomic_fetch_mul_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_int32_atomic_fetch_mul_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_int64_atomic_fetch_mul_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_uint32_atomic_fetch_mul_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_uint64_atomic_fetch_mul_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_size_atomic_fetch_mul_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ptrdiff_atomic_fetch_mul_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_float_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_double_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int8_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int16_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint8_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint16_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_long_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_longlong_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ulong_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ulonglong_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int32_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_int64_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint32_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_uint64_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_size_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_ctx_ptrdiff_atomic_fetch_mul_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Mul, value), pe));
shmemx_float_atomic_min(dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_double_atomic_min(dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int8_atomic_min(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int16_atomic_min(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint8_atomic_min(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint16_atomic_min(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int_atomic_min(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_long_atomic_min(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_longlong_atomic_min(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint_atomic_min(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ulong_atomic_min(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ulonglong_atomic_min(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int32_atomic_min(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int64_atomic_min(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint32_atomic_min(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint64_atomic_min(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_size_atomic_min(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ptrdiff_atomic_min(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ctx_float_atomic_min(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_double_atomic_min(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int8_atomic_min(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int16_atomic_min(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint8_atomic_min(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint16_atomic_min(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int_atomic_min(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_long_atomic_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_longlong_atomic_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint_atomic_min(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_ulong_atomic_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_ulonglong_atomic_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int32_atomic_min(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int64_atomic_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint32_atomic_min(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint64_atomic_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_size_atomic_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_ptrdiff_atomic_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Min, value), pe));
shmemx_float_atomic_fetch_min(dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_double_atomic_fetch_min(dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int8_atomic_fetch_min(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int16_atomic_fetch_min(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint8_atomic_fetch_min(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint16_atomic_fetch_min(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int_atomic_fetch_min(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_long_atomic_fetch_min(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_longlong_atomic_fetch_min(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint_atomic_fetch_min(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ulong_atomic_fetch_min(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ulonglong_atomic_fetch_min(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int32_atomic_fetch_min(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_int64_atomic_fetch_min(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint32_atomic_fetch_min(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_uint64_atomic_fetch_min(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_size_atomic_fetch_min(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ptrdiff_atomic_fetch_min(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Min, value), pe));
shmemx_ctx_float_atomic_fetch_min(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_double_atomic_fetch_min(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int8_atomic_fetch_min(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int16_atomic_fetch_min(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint8_atomic_fetch_min(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint16_atomic_fetch_min(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int_atomic_fetch_min(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_long_atomic_fetch_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_longlong_atomic_fetch_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint_atomic_fetch_min(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_ulong_atomic_fetch_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_ulonglong_atomic_fetch_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int32_atomic_fetch_min(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_int64_atomic_fetch_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint32_atomic_fetch_min(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint64_atomic_fetch_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_size_atomic_fetch_min(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_ctx_ptrdiff_atomic_fetch_min(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Min, value), pe));
shmemx_float_atomic_fetch_min_nbi(fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_double_atomic_fetch_min_nbi(fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_int8_atomic_fetch_min_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_int16_atomic_fetch_min_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_uint8_atomic_fetch_min_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_uint16_atomic_fetch_min_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_int_atomic_fetch_min_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_long_atomic_fetch_min_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_longlong_atomic_fetch_min_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_uint_atomic_fetch_min_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ulong_atomic_fetch_min_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ulonglong_atomic_fetch_min_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_int32_atomic_fetch_min_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_int64_atomic_fetch_min_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_uint32_atomic_fetch_min_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_uint64_atomic_fetch_min_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_size_atomic_fetch_min_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ptrdiff_atomic_fetch_min_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_float_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_double_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_int8_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_int16_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint8_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint16_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_int_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_long_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_longlong_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_ulong_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_ulonglong_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_int32_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_int64_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint32_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_uint64_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_size_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_ctx_ptrdiff_atomic_fetch_min_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Min, value), pe));
shmemx_float_atomic_max(dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_double_atomic_max(dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int8_atomic_max(dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int16_atomic_max(dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint8_atomic_max(dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint16_atomic_max(dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int_atomic_max(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_long_atomic_max(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_longlong_atomic_max(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint_atomic_max(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ulong_atomic_max(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ulonglong_atomic_max(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int32_atomic_max(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int64_atomic_max(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint32_atomic_max(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint64_atomic_max(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_size_atomic_max(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ptrdiff_atomic_max(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ctx_float_atomic_max(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_double_atomic_max(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int8_atomic_max(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int16_atomic_max(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint8_atomic_max(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint16_atomic_max(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int_atomic_max(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_long_atomic_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_longlong_atomic_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint_atomic_max(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_ulong_atomic_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_ulonglong_atomic_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int32_atomic_max(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int64_atomic_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint32_atomic_max(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint64_atomic_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_size_atomic_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_ptrdiff_atomic_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ctx, dest, by(Amo::Max, value), pe));
shmemx_float_atomic_fetch_max(dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_double_atomic_fetch_max(dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int8_atomic_fetch_max(dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int16_atomic_fetch_max(dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint8_atomic_fetch_max(dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint16_atomic_fetch_max(dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int_atomic_fetch_max(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_long_atomic_fetch_max(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_longlong_atomic_fetch_max(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint_atomic_fetch_max(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ulong_atomic_fetch_max(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ulonglong_atomic_fetch_max(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int32_atomic_fetch_max(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_int64_atomic_fetch_max(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint32_atomic_fetch_max(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_uint64_atomic_fetch_max(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_size_atomic_fetch_max(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ptrdiff_atomic_fetch_max(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Max, value), pe));
shmemx_ctx_float_atomic_fetch_max(ctx: ContextHandle, dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_double_atomic_fetch_max(ctx: ContextHandle, dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int8_atomic_fetch_max(ctx: ContextHandle, dest: *mut i8, value: i8, pe: c_int) -> i8 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int16_atomic_fetch_max(ctx: ContextHandle, dest: *mut i16, value: i16, pe: c_int) -> i16 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint8_atomic_fetch_max(ctx: ContextHandle, dest: *mut u8, value: u8, pe: c_int) -> u8 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint16_atomic_fetch_max(ctx: ContextHandle, dest: *mut u16, value: u16, pe: c_int) -> u16 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int_atomic_fetch_max(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_long_atomic_fetch_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_longlong_atomic_fetch_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint_atomic_fetch_max(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_ulong_atomic_fetch_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_ulonglong_atomic_fetch_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int32_atomic_fetch_max(ctx: ContextHandle, dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_int64_atomic_fetch_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint32_atomic_fetch_max(ctx: ContextHandle, dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint64_atomic_fetch_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_size_atomic_fetch_max(ctx: ContextHandle, dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_ctx_ptrdiff_atomic_fetch_max(ctx: ContextHandle, dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ctx, dest, by(Amo::Max, value), pe));
shmemx_float_atomic_fetch_max_nbi(fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_double_atomic_fetch_max_nbi(fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_int8_atomic_fetch_max_nbi(fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_int16_atomic_fetch_max_nbi(fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_uint8_atomic_fetch_max_nbi(fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_uint16_atomic_fetch_max_nbi(fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_int_atomic_fetch_max_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_long_atomic_fetch_max_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_longlong_atomic_fetch_max_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_uint_atomic_fetch_max_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ulong_atomic_fetch_max_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ulonglong_atomic_fetch_max_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_int32_atomic_fetch_max_nbi(fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_int64_atomic_fetch_max_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_uint32_atomic_fetch_max_nbi(fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_uint64_atomic_fetch_max_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_size_atomic_fetch_max_nbi(fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ptrdiff_atomic_fetch_max_nbi(fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ContextHandle::DEFAULT, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_float_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut f32, dest: *mut f32, value: f32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_double_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut f64, dest: *mut f64, value: f64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_int8_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i8, dest: *mut i8, value: i8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_int16_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i16, dest: *mut i16, value: i16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint8_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u8, dest: *mut u8, value: u8, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint16_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u16, dest: *mut u16, value: u16, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_int_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_long_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_longlong_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_ulong_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_ulonglong_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_int32_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i32, dest: *mut i32, value: i32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_int64_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint32_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u32, dest: *mut u32, value: u32, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_uint64_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_size_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut u64, dest: *mut u64, value: u64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmemx_ctx_ptrdiff_atomic_fetch_max_nbi(ctx: ContextHandle, fetch: *mut i64, dest: *mut i64, value: i64, pe: c_int) = value(atomic::fetch_into(ctx, By::Quiet, fetch, dest, by(Amo::Max, value), pe));
shmem_float_fetch(source: *const f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_double_fetch(source: *const f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_int_fetch(source: *const i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_long_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_longlong_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_uint_fetch(source: *const u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_ulong_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_ulonglong_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_int32_fetch(source: *const i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_int64_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_uint32_fetch(source: *const u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_uint64_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_size_fetch(source: *const u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_ptrdiff_fetch(source: *const i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, source, load(), pe));
shmem_float_set(dest: *mut f32, value: f32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_double_set(dest: *mut f64, value: f64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_int_set(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_long_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_longlong_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_uint_set(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_ulong_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_ulonglong_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_int32_set(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_int64_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_uint32_set(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_uint64_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_size_set(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_ptrdiff_set(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Store, value), pe));
shmem_float_swap(dest: *mut f32, value: f32, pe: c_int) -> f32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_double_swap(dest: *mut f64, value: f64, pe: c_int) -> f64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_int_swap(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_long_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_longlong_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_uint_swap(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_ulong_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_ulonglong_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_int32_swap(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_int64_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_uint32_swap(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_uint64_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_size_swap(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_ptrdiff_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_int_cswap(dest: *mut i32, cond: i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_long_cswap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_longlong_cswap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_uint_cswap(dest: *mut u32, cond: u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_ulong_cswap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_ulonglong_cswap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_int32_cswap(dest: *mut i32, cond: i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_int64_cswap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_uint32_cswap(dest: *mut u32, cond: u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_uint64_cswap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_size_cswap(dest: *mut u64, cond: u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_ptrdiff_cswap(dest: *mut i64, cond: i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, exchange(cond, value), pe));
shmem_int_inc(dest: *mut i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_long_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_longlong_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint_inc(dest: *mut u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulong_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulonglong_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int32_inc(dest: *mut i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int64_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint32_inc(dest: *mut u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint64_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_size_inc(dest: *mut u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ptrdiff_inc(dest: *mut i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int_finc(dest: *mut i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_long_finc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_longlong_finc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint_finc(dest: *mut u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulong_finc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ulonglong_finc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int32_finc(dest: *mut i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int64_finc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint32_finc(dest: *mut u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_uint64_finc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_size_finc(dest: *mut u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_ptrdiff_finc(dest: *mut i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, 1), pe));
shmem_int_add(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_long_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_longlong_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint_add(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulong_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulonglong_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int32_add(dest: *mut i32, value: i32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int64_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint32_add(dest: *mut u32, value: u32, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint64_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_size_add(dest: *mut u64, value: u64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ptrdiff_add(dest: *mut i64, value: i64, pe: c_int) = value(atomic::update(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int_fadd(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_long_fadd(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_longlong_fadd(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint_fadd(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulong_fadd(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ulonglong_fadd(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int32_fadd(dest: *mut i32, value: i32, pe: c_int) -> i32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_int64_fadd(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint32_fadd(dest: *mut u32, value: u32, pe: c_int) -> u32 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_uint64_fadd(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_size_fadd(dest: *mut u64, value: u64, pe: c_int) -> u64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_ptrdiff_fadd(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Add, value), pe));
shmem_swap(dest: *mut i64, value: i64, pe: c_int) -> i64 = value(atomic::fetch(ContextHandle::DEFAULT, dest, by(Amo::Swap, value), pe));
shmem_signal_add(sig_addr: *mut u64, sig_value: u64, pe: c_int) = value(atomic::signal(ContextHandle::DEFAULT, sig_addr, by(Amo::Add, sig_value), pe));
shmem_ctx_signal_add(ctx: ContextHandle, sig_addr: *mut u64, sig_value: u64, pe: c_int) = value(atomic::signal(ctx, sig_addr, by(Amo::Add, sig_value), pe));
shmem_signal_set(sig_addr: *mut u64, sig_value: u64, pe: c_int) = value(atomic::signal(ContextHandle::DEFAULT, sig_addr, by(Amo::Store, sig_value), pe));
shmem_ctx_signal_set(ctx: ContextHandle, sig_addr: *mut u64, sig_value: u64, pe: c_int) = value(atomic::signal(ctx, sig_addr, by(Amo::Store, sig_value), pe));
shmem_short_wait_until(ivar: *mut i16, cmp: c_int, cmp_value: i16) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_ushort_wait_until(ivar: *mut u16, cmp: c_int, cmp_value: u16) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_int_wait_until(ivar: *mut i32, cmp: c_int, cmp_value: i32) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_long_wait_until(ivar: *mut i64, cmp: c_int, cmp_value: i64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_longlong_wait_until(ivar: *mut i64, cmp: c_int, cmp_value: i64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_uint_wait_until(ivar: *mut u32, cmp: c_int, cmp_value: u32) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_ulong_wait_until(ivar: *mut u64, cmp: c_int, cmp_value: u64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_ulonglong_wait_until(ivar: *mut u64, cmp: c_int, cmp_value: u64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_int32_wait_until(ivar: *mut i32, cmp: c_int, cmp_value: i32) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_int64_wait_until(ivar: *mut i64, cmp: c_int, cmp_value: i64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_uint32_wait_until(ivar: *mut u32, cmp: c_int, cmp_value: u32) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_uint64_wait_until(ivar: *mut u64, cmp: c_int, cmp_value: u64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_size_wait_until(ivar: *mut u64, cmp: c_int, cmp_value: u64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_ptrdiff_wait_until(ivar: *mut i64, cmp: c_int, cmp_value: i64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_short_test(ivar: *mut i16, cmp: c_int, cmp_value: i16) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_ushort_test(ivar: *mut u16, cmp: c_int, cmp_value: u16) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_int_test(ivar: *mut i32, cmp: c_int, cmp_value: i32) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_long_test(ivar: *mut i64, cmp: c_int, cmp_value: i64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_longlong_test(ivar: *mut i64, cmp: c_int, cmp_value: i64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_uint_test(ivar: *mut u32, cmp: c_int, cmp_value: u32) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_ulong_test(ivar: *mut u64, cmp: c_int, cmp_value: u64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_ulonglong_test(ivar: *mut u64, cmp: c_int, cmp_value: u64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_int32_test(ivar: *mut i32, cmp: c_int, cmp_value: i32) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_int64_test(ivar: *mut i64, cmp: c_int, cmp_value: i64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_uint32_test(ivar: *mut u32, cmp: c_int, cmp_value: u32) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_uint64_test(ivar: *mut u64, cmp: c_int, cmp_value: u64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_size_test(ivar: *mut u64, cmp: c_int, cmp_value: u64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_ptrdiff_test(ivar: *mut i64, cmp: c_int, cmp_value: i64) -> c_int = value(wait::test(ivar, cmp, cmp_value));
shmem_wait_until(ivar: *mut i64, cmp: c_int, cmp_value: i64) = value(wait::until(ivar, cmp, cmp_value).map(drop));
shmem_short_wait(ivar: *mut i16, cmp_value: i16) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_ushort_wait(ivar: *mut u16, cmp_value: u16) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_int_wait(ivar: *mut i32, cmp_value: i32) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_long_wait(ivar: *mut i64, cmp_value: i64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_longlong_wait(ivar: *mut i64, cmp_value: i64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_uint_wait(ivar: *mut u32, cmp_value: u32) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_ulong_wait(ivar: *mut u64, cmp_value: u64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_ulonglong_wait(ivar: *mut u64, cmp_value: u64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_int32_wait(ivar: *mut i32, cmp_value: i32) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_int64_wait(ivar: *mut i64, cmp_value: i64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_uint32_wait(ivar: *mut u32, cmp_value: u32) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_uint64_wait(ivar: *mut u64, cmp_value: u64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_size_wait(ivar: *mut u64, cmp_value: u64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_ptrdiff_wait(ivar: *mut i64, cmp_value: i64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_wait(ivar: *mut i64, cmp_value: i64) = value(wait::until(ivar, wait::CMP_NE, cmp_value).map(drop));
shmem_signal_wait_until(sig_addr: *mut u64, cmp: c_int, cmp_value: u64) -> u64 = value(wait::until(sig_addr, cmp, cmp_value));
shmem_signal_fetch(sig_addr: *const u64) -> u64 = value(wait::signal_fetch(sig_addr));
shmem_short_wait_until_all(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i16) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_ushort_wait_until_all(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u16) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_int_wait_until_all(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_long_wait_until_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_longlong_wait_until_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_uint_wait_until_all(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_ulong_wait_until_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_ulonglong_wait_until_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_int32_wait_until_all(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_int64_wait_until_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_uint32_wait_until_all(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_uint64_wait_until_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_size_wait_until_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_ptrdiff_wait_until_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.all().map(drop));
shmem_short_wait_until_all_vector(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i16) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_ushort_wait_until_all_vector(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u16) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_int_wait_until_all_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_long_wait_until_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_longlong_wait_until_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_uint_wait_until_all_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_ulong_wait_until_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_ulonglong_wait_until_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_int32_wait_until_all_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_int64_wait_until_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_uint32_wait_until_all_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_uint64_wait_until_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_size_wait_until_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_ptrdiff_wait_until_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.all().map(drop));
shmem_short_wait_until_any(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_ushort_wait_until_any(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_int_wait_until_any(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_long_wait_until_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_longlong_wait_until_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_uint_wait_until_any(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_ulong_wait_until_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_ulonglong_wait_until_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_int32_wait_until_any(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_int64_wait_until_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_uint32_wait_until_any(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_uint64_wait_until_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_size_wait_until_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_ptrdiff_wait_until_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.any());
shmem_short_wait_until_any_vector(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_ushort_wait_until_any_vector(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_int_wait_until_any_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_long_wait_until_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_longlong_wait_until_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_uint_wait_until_any_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_ulong_wait_until_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_ulonglong_wait_until_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_int32_wait_until_any_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_int64_wait_until_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_uint32_wait_until_any_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_uint64_wait_until_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_size_wait_until_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_ptrdiff_wait_until_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.any());
shmem_short_wait_until_some(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_ushort_wait_until_some(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_int_wait_until_some(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_long_wait_until_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_longlong_wait_until_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_uint_wait_until_some(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_ulong_wait_until_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_ulonglong_wait_until_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_int32_wait_until_some(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_int64_wait_until_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_uint32_wait_until_some(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_uint64_wait_until_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_size_wait_until_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_ptrdiff_wait_until_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: true }.some(indices));
shmem_short_wait_until_some_vector(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_ushort_wait_until_some_vector(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_int_wait_until_some_vector(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_long_wait_until_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_longlong_wait_until_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_uint_wait_until_some_vector(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_ulong_wait_until_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_ulonglong_wait_until_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_int32_wait_until_some_vector(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_int64_wait_until_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_uint32_wait_until_some_vector(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_uint64_wait_until_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_size_wait_until_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_ptrdiff_wait_until_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: true }.some(indices));
shmem_short_test_all(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i16) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_ushort_test_all(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u16) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_int_test_all(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_long_test_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_longlong_test_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_uint_test_all(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_ulong_test_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_ulonglong_test_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_int32_test_all(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_int64_test_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_uint32_test_all(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_uint64_test_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_size_test_all(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_ptrdiff_test_all(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.all());
shmem_short_test_all_vector(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i16) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_ushort_test_all_vector(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u16) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_int_test_all_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_long_test_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_longlong_test_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_uint_test_all_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_ulong_test_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_ulonglong_test_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_int32_test_all_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_int64_test_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_uint32_test_all_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_uint64_test_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_size_test_all_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_ptrdiff_test_all_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> c_int = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.all());
shmem_short_test_any(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_ushort_test_any(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_int_test_any(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_long_test_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_longlong_test_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_uint_test_any(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_ulong_test_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_ulonglong_test_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_int32_test_any(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_int64_test_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_uint32_test_any(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_uint64_test_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_size_test_any(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_ptrdiff_test_any(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.any());
shmem_short_test_any_vector(ivars: *mut i16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_ushort_test_any_vector(ivars: *mut u16, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_int_test_any_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_long_test_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_longlong_test_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_uint_test_any_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_ulong_test_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_ulonglong_test_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_int32_test_any_vector(ivars: *mut i32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_int64_test_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_uint32_test_any_vector(ivars: *mut u32, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_uint64_test_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_size_test_any_vector(ivars: *mut u64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_ptrdiff_test_any_vector(ivars: *mut i64, nelems: usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.any());
shmem_short_test_some(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_ushort_test_some(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_int_test_some(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_long_test_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_longlong_test_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_uint_test_some(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_ulong_test_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_ulonglong_test_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_int32_test_some(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_int64_test_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_uint32_test_some(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_uint64_test_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_size_test_some(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_ptrdiff_test_some(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_value: i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::One(cmp_value), block: false }.some(indices));
shmem_short_test_some_vector(ivars: *mut i16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_ushort_test_some_vector(ivars: *mut u16, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u16) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_int_test_some_vector(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_long_test_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_longlong_test_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_uint_test_some_vector(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_ulong_test_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_ulonglong_test_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_int32_test_some_vector(ivars: *mut i32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_int64_test_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_uint32_test_some_vector(ivars: *mut u32, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u32) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_uint64_test_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_size_test_some_vector(ivars: *mut u64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const u64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_ptrdiff_test_some_vector(ivars: *mut i64, nelems: usize, indices: *mut usize, status: *const c_int, cmp: c_int, cmp_values: *const i64) -> usize = value(Set { ivars, nelems, status, cmp, against: Against::Each(cmp_values), block: false }.some(indices));
shmem_barrier_all() = value(collective::barrier(Group::WORLD));
shmem_sync_all() = value(collective::sync(Group::WORLD));
shmem_team_sync(team: TeamHandle) -> c_int = status(collective::sync(Group::Team(team)));
shmem_barrier(PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::barrier(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync)));
shmem_sync(PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::sync(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync)));
shmem_float_broadcast(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_double_broadcast(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_longdouble_broadcast(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_char_broadcast(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_schar_broadcast(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_short_broadcast(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_int_broadcast(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_long_broadcast(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_longlong_broadcast(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_uchar_broadcast(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_ushort_broadcast(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_uint_broadcast(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_ulong_broadcast(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_ulonglong_broadcast(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_int8_broadcast(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_int16_broadcast(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_int32_broadcast(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_int64_broadcast(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_uint8_broadcast(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_uint16_broadcast(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_uint32_broadcast(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_uint64_broadcast(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_size_broadcast(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_ptrdiff_broadcast(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_broadcastmem(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize, PE_root: c_int) -> c_int = status(collective::broadcast(Group::Team(team), blocks(dest, source, nelems), PE_root));
shmem_broadcast32(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, PE_root: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::broadcast(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems), PE_root));
shmem_broadcast64(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, PE_root: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::broadcast(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems), PE_root));
shmem_float_collect(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_double_collect(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_longdouble_collect(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_char_collect(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_schar_collect(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_short_collect(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int_collect(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_long_collect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_longlong_collect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uchar_collect(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ushort_collect(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint_collect(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ulong_collect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ulonglong_collect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int8_collect(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int16_collect(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int32_collect(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int64_collect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint8_collect(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint16_collect(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint32_collect(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint64_collect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_size_collect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ptrdiff_collect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_collectmem(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::collect(Group::Team(team), blocks(dest, source, nelems)));
shmem_collect32(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::collect(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems)));
shmem_collect64(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::collect(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems)));
shmem_float_fcollect(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_double_fcollect(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_longdouble_fcollect(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_char_fcollect(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_schar_fcollect(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_short_fcollect(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int_fcollect(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_long_fcollect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_longlong_fcollect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uchar_fcollect(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ushort_fcollect(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint_fcollect(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ulong_fcollect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ulonglong_fcollect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int8_fcollect(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int16_fcollect(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int32_fcollect(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_int64_fcollect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint8_fcollect(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint16_fcollect(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint32_fcollect(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint64_fcollect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_size_fcollect(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_ptrdiff_fcollect(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_fcollectmem(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::fcollect(Group::Team(team), blocks(dest, source, nelems)));
shmem_fcollect32(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::fcollect(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems)));
shmem_fcollect64(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::fcollect(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems)));
shmem_float_alltoall(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_double_alltoall(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_longdouble_alltoall(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_char_alltoall(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_schar_alltoall(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_short_alltoall(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_int_alltoall(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_long_alltoall(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_longlong_alltoall(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_uchar_alltoall(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_ushort_alltoall(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint_alltoall(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_ulong_alltoall(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_ulonglong_alltoall(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_int8_alltoall(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_int16_alltoall(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_int32_alltoall(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_int64_alltoall(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint8_alltoall(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint16_alltoall(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint32_alltoall(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_uint64_alltoall(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_size_alltoall(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_ptrdiff_alltoall(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_alltoallmem(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(collective::alltoall(Group::Team(team), blocks(dest, source, nelems)));
shmem_alltoall32(dest: *mut [u8; 4], source: *const [u8; 4], nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::alltoall(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems)));
shmem_alltoall64(dest: *mut [u8; 8], source: *const [u8; 8], nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::alltoall(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, nelems)));
shmem_float_alltoalls(team: TeamHandle, dest: *mut f32, source: *const f32, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 4]>(), source.cast(), [dst, sst], nelems));
shmem_double_alltoalls(team: TeamHandle, dest: *mut f64, source: *const f64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_longdouble_alltoalls(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 16]>(), source.cast(), [dst, sst], nelems));
shmem_char_alltoalls(team: TeamHandle, dest: *mut c_char, source: *const c_char, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 1]>(), source.cast(), [dst, sst], nelems));
shmem_schar_alltoalls(team: TeamHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 1]>(), source.cast(), [dst, sst], nelems));
shmem_short_alltoalls(team: TeamHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 2]>(), source.cast(), [dst, sst], nelems));
shmem_int_alltoalls(team: TeamHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 4]>(), source.cast(), [dst, sst], nelems));
shmem_long_alltoalls(team: TeamHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_longlong_alltoalls(team: TeamHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_uchar_alltoalls(team: TeamHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 1]>(), source.cast(), [dst, sst], nelems));
shmem_ushort_alltoalls(team: TeamHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 2]>(), source.cast(), [dst, sst], nelems));
shmem_uint_alltoalls(team: TeamHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 4]>(), source.cast(), [dst, sst], nelems));
shmem_ulong_alltoalls(team: TeamHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_ulonglong_alltoalls(team: TeamHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_int8_alltoalls(team: TeamHandle, dest: *mut i8, source: *const i8, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 1]>(), source.cast(), [dst, sst], nelems));
shmem_int16_alltoalls(team: TeamHandle, dest: *mut i16, source: *const i16, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 2]>(), source.cast(), [dst, sst], nelems));
shmem_int32_alltoalls(team: TeamHandle, dest: *mut i32, source: *const i32, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 4]>(), source.cast(), [dst, sst], nelems));
shmem_int64_alltoalls(team: TeamHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_uint8_alltoalls(team: TeamHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 1]>(), source.cast(), [dst, sst], nelems));
shmem_uint16_alltoalls(team: TeamHandle, dest: *mut u16, source: *const u16, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 2]>(), source.cast(), [dst, sst], nelems));
shmem_uint32_alltoalls(team: TeamHandle, dest: *mut u32, source: *const u32, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 4]>(), source.cast(), [dst, sst], nelems));
shmem_uint64_alltoalls(team: TeamHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_size_alltoalls(team: TeamHandle, dest: *mut u64, source: *const u64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_ptrdiff_alltoalls(team: TeamHandle, dest: *mut i64, source: *const i64, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_alltoallsmem(team: TeamHandle, dest: *mut u8, source: *const u8, dst: isize, sst: isize, nelems: usize) -> c_int = status(collective::alltoalls(Group::Team(team), dest.cast::<[u8; 1]>(), source.cast(), [dst, sst], nelems));
shmem_alltoalls32(dest: *mut [u8; 4], source: *const [u8; 4], dst: isize, sst: isize, nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::alltoalls(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), dest.cast::<[u8; 4]>(), source.cast(), [dst, sst], nelems));
shmem_alltoalls64(dest: *mut [u8; 8], source: *const [u8; 8], dst: isize, sst: isize, nelems: usize, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pSync: *mut c_long) = value(collective::alltoalls(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), dest.cast::<[u8; 8]>(), source.cast(), [dst, sst], nelems));
shmem_uchar_and_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::And));
shmem_ushort_and_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::And));
shmem_uint_and_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::And));
shmem_ulong_and_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::And));
shmem_ulonglong_and_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::And));
shmem_int8_and_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::And));
shmem_int16_and_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::And));
shmem_int32_and_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::And));
shmem_int64_and_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::And));
shmem_uint8_and_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::And));
shmem_uint16_and_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::And));
shmem_uint32_and_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::And));
shmem_uint64_and_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::And));
shmem_size_and_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::And));
shmem_int_and_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::And));
shmem_long_and_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::And));
shmem_longlong_and_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::And));
shmem_short_and_to_all(dest: *mut i16, source: *const i16, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i16, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i16::CODE, ReduceOp::And)));
shmem_int_and_to_all(dest: *mut i32, source: *const i32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i32::CODE, ReduceOp::And)));
shmem_long_and_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::And)));
shmem_longlong_and_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::And)));
shmem_uchar_or_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Or));
shmem_ushort_or_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Or));
shmem_uint_or_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Or));
shmem_ulong_or_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Or));
shmem_ulonglong_or_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Or));
shmem_int8_or_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Or));
shmem_int16_or_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Or));
shmem_int32_or_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Or));
shmem_int64_or_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Or));
shmem_uint8_or_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Or));
shmem_uint16_or_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Or));
shmem_uint32_or_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Or));
shmem_uint64_or_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Or));
shmem_size_or_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Or));
shmem_int_or_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Or));
shmem_long_or_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Or));
shmem_longlong_or_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Or));
shmem_short_or_to_all(dest: *mut i16, source: *const i16, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i16, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i16::CODE, ReduceOp::Or)));
shmem_int_or_to_all(dest: *mut i32, source: *const i32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i32::CODE, ReduceOp::Or)));
shmem_long_or_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Or)));
shmem_longlong_or_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Or)));
shmem_uchar_xor_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Xor));
shmem_ushort_xor_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Xor));
shmem_uint_xor_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Xor));
shmem_ulong_xor_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Xor));
shmem_ulonglong_xor_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Xor));
shmem_int8_xor_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Xor));
shmem_int16_xor_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Xor));
shmem_int32_xor_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Xor));
shmem_int64_xor_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Xor));
shmem_uint8_xor_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Xor));
shmem_uint16_xor_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Xor));
shmem_uint32_xor_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Xor));
shmem_uint64_xor_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Xor));
shmem_size_xor_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Xor));
shmem_int_xor_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Xor));
shmem_long_xor_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Xor));
shmem_longlong_xor_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Xor));
shmem_short_xor_to_all(dest: *mut i16, source: *const i16, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i16, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i16::CODE, ReduceOp::Xor)));
shmem_int_xor_to_all(dest: *mut i32, source: *const i32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i32::CODE, ReduceOp::Xor)));
shmem_long_xor_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Xor)));
shmem_longlong_xor_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Xor)));
shmem_char_max_reduce(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), c_char::CODE, ReduceOp::Max));
shmem_schar_max_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Max));
shmem_short_max_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Max));
shmem_int_max_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Max));
shmem_long_max_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Max));
shmem_longlong_max_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Max));
shmem_uchar_max_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Max));
shmem_ushort_max_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Max));
shmem_uint_max_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Max));
shmem_ulong_max_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Max));
shmem_ulonglong_max_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Max));
shmem_int8_max_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Max));
shmem_int16_max_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Max));
shmem_int32_max_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Max));
shmem_int64_max_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Max));
shmem_uint8_max_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Max));
shmem_uint16_max_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Max));
shmem_uint32_max_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Max));
shmem_uint64_max_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Max));
shmem_size_max_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Max));
shmem_ptrdiff_max_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Max));
shmem_float_max_reduce(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f32::CODE, ReduceOp::Max));
shmem_double_max_reduce(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f64::CODE, ReduceOp::Max));
shmem_short_max_to_all(dest: *mut i16, source: *const i16, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i16, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i16::CODE, ReduceOp::Max)));
shmem_int_max_to_all(dest: *mut i32, source: *const i32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i32::CODE, ReduceOp::Max)));
shmem_long_max_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Max)));
shmem_longlong_max_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Max)));
shmem_float_max_to_all(dest: *mut f32, source: *const f32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f32::CODE, ReduceOp::Max)));
shmem_double_max_to_all(dest: *mut f64, source: *const f64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f64::CODE, ReduceOp::Max)));
shmem_longdouble_max_reduce(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(long_double::all(Group::Team(team), blocks(dest, source, nelems), long_double::MAX));
shmem_longdouble_max_to_all(dest: *mut LongDouble, source: *const LongDouble, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut LongDouble, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| long_double::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), long_double::MAX)));
shmemx_half_max_reduce(team: TeamHandle, dest: *mut f16, source: *const f16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f16::CODE, ReduceOp::Max));
shmemx_bfloat16_max_reduce(team: TeamHandle, dest: *mut bf16, source: *const bf16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), bf16::CODE, ReduceOp::Max));
shmem_char_min_reduce(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), c_char::CODE, ReduceOp::Min));
shmem_schar_min_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Min));
shmem_short_min_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Min));
shmem_int_min_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Min));
shmem_long_min_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Min));
shmem_longlong_min_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Min));
shmem_uchar_min_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Min));
shmem_ushort_min_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Min));
shmem_uint_min_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Min));
shmem_ulong_min_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Min));
shmem_ulonglong_min_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Min));
shmem_int8_min_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Min));
shmem_int16_min_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Min));
shmem_int32_min_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Min));
shmem_int64_min_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Min));
shmem_uint8_min_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Min));
shmem_uint16_min_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Min));
shmem_uint32_min_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Min));
shmem_uint64_min_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Min));
shmem_size_min_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Min));
shmem_ptrdiff_min_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Min));
shmem_float_min_reduce(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f32::CODE, ReduceOp::Min));
shmem_double_min_reduce(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f64::CODE, ReduceOp::Min));
shmem_short_min_to_all(dest: *mut i16, source: *const i16, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i16, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i16::CODE, ReduceOp::Min)));
shmem_int_min_to_all(dest: *mut i32, source: *const i32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i32::CODE, ReduceOp::Min)));
shmem_long_min_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Min)));
shmem_longlong_min_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Min)));
shmem_float_min_to_all(dest: *mut f32, source: *const f32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f32::CODE, ReduceOp::Min)));
shmem_double_min_to_all(dest: *mut f64, source: *const f64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f64::CODE, ReduceOp::Min)));
shmem_longdouble_min_reduce(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(long_double::all(Group::Team(team), blocks(dest, source, nelems), long_double::MIN));
shmem_longdouble_min_to_all(dest: *mut LongDouble, source: *const LongDouble, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut LongDouble, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| long_double::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), long_double::MIN)));
shmemx_half_min_reduce(team: TeamHandle, dest: *mut f16, source: *const f16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f16::CODE, ReduceOp::Min));
shmemx_bfloat16_min_reduce(team: TeamHandle, dest: *mut bf16, source: *const bf16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), bf16::CODE, ReduceOp::Min));
shmem_char_sum_reduce(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), c_char::CODE, ReduceOp::Sum));
shmem_schar_sum_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Sum));
shmem_short_sum_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Sum));
shmem_int_sum_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Sum));
shmem_long_sum_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_longlong_sum_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_uchar_sum_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Sum));
shmem_ushort_sum_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Sum));
shmem_uint_sum_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Sum));
shmem_ulong_sum_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_ulonglong_sum_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_int8_sum_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Sum));
shmem_int16_sum_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Sum));
shmem_int32_sum_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Sum));
shmem_int64_sum_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_uint8_sum_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Sum));
shmem_uint16_sum_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Sum));
shmem_uint32_sum_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Sum));
shmem_uint64_sum_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_size_sum_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_ptrdiff_sum_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_float_sum_reduce(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f32::CODE, ReduceOp::Sum));
shmem_double_sum_reduce(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f64::CODE, ReduceOp::Sum));
shmem_complexf_sum_reduce(team: TeamHandle, dest: *mut Complex32, source: *const Complex32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), Complex32::CODE, ReduceOp::Sum));
shmem_complexd_sum_reduce(team: TeamHandle, dest: *mut Complex64, source: *const Complex64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), Complex64::CODE, ReduceOp::Sum));
shmem_char_sum_inscan(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), c_char::CODE, ReduceOp::Sum));
shmem_schar_sum_inscan(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Sum));
shmem_short_sum_inscan(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Sum));
shmem_int_sum_inscan(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Sum));
shmem_long_sum_inscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_longlong_sum_inscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_uchar_sum_inscan(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Sum));
shmem_ushort_sum_inscan(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Sum));
shmem_uint_sum_inscan(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Sum));
shmem_ulong_sum_inscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_ulonglong_sum_inscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_int8_sum_inscan(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Sum));
shmem_int16_sum_inscan(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Sum));
shmem_int32_sum_inscan(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Sum));
shmem_int64_sum_inscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_uint8_sum_inscan(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Sum));
shmem_uint16_sum_inscan(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Sum));
shmem_uint32_sum_inscan(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Sum));
shmem_uint64_sum_inscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_size_sum_inscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_ptrdiff_sum_inscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_float_sum_inscan(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), f32::CODE, ReduceOp::Sum));
shmem_double_sum_inscan(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), f64::CODE, ReduceOp::Sum));
shmem_complexf_sum_inscan(team: TeamHandle, dest: *mut Complex32, source: *const Complex32, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), Complex32::CODE, ReduceOp::Sum));
shmem_complexd_sum_inscan(team: TeamHandle, dest: *mut Complex64, source: *const Complex64, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), Complex64::CODE, ReduceOp::Sum));
shmem_char_sum_exscan(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), c_char::CODE, ReduceOp::Sum));
shmem_schar_sum_exscan(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Sum));
shmem_short_sum_exscan(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Sum));
shmem_int_sum_exscan(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Sum));
shmem_long_sum_exscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_longlong_sum_exscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_uchar_sum_exscan(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Sum));
shmem_ushort_sum_exscan(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Sum));
shmem_uint_sum_exscan(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Sum));
shmem_ulong_sum_exscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_ulonglong_sum_exscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_int8_sum_exscan(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Sum));
shmem_int16_sum_exscan(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Sum));
shmem_int32_sum_exscan(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Sum));
shmem_int64_sum_exscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_uint8_sum_exscan(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Sum));
shmem_uint16_sum_exscan(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Sum));
shmem_uint32_sum_exscan(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Sum));
shmem_uint64_sum_exscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_size_sum_exscan(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Sum));
shmem_ptrdiff_sum_exscan(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Sum));
shmem_float_sum_exscan(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), f32::CODE, ReduceOp::Sum));
shmem_double_sum_exscan(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), f64::CODE, ReduceOp::Sum));
shmem_complexf_sum_exscan(team: TeamHandle, dest: *mut Complex32, source: *const Complex32, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), Complex32::CODE, ReduceOp::Sum));
shmem_complexd_sum_exscan(team: TeamHandle, dest: *mut Complex64, source: *const Complex64, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), Complex64::CODE, ReduceOp::Sum));
shmem_short_sum_to_all(dest: *mut i16, source: *const i16, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i16, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i16::CODE, ReduceOp::Sum)));
shmem_int_sum_to_all(dest: *mut i32, source: *const i32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i32::CODE, ReduceOp::Sum)));
shmem_long_sum_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Sum)));
shmem_longlong_sum_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Sum)));
shmem_float_sum_to_all(dest: *mut f32, source: *const f32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f32::CODE, ReduceOp::Sum)));
shmem_double_sum_to_all(dest: *mut f64, source: *const f64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f64::CODE, ReduceOp::Sum)));
shmem_complexf_sum_to_all(dest: *mut Complex32, source: *const Complex32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut Complex32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), Complex32::CODE, ReduceOp::Sum)));
shmem_complexd_sum_to_all(dest: *mut Complex64, source: *const Complex64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut Complex64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), Complex64::CODE, ReduceOp::Sum)));
shmem_longdouble_sum_reduce(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(long_double::all(Group::Team(team), blocks(dest, source, nelems), long_double::SUM));
shmem_longdouble_sum_inscan(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(long_double::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), long_double::SUM));
shmem_longdouble_sum_exscan(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(long_double::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), long_double::SUM));
shmem_longdouble_sum_to_all(dest: *mut LongDouble, source: *const LongDouble, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut LongDouble, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| long_double::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), long_double::SUM)));
shmemx_half_sum_reduce(team: TeamHandle, dest: *mut f16, source: *const f16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f16::CODE, ReduceOp::Sum));
shmemx_bfloat16_sum_reduce(team: TeamHandle, dest: *mut bf16, source: *const bf16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), bf16::CODE, ReduceOp::Sum));
shmemx_half_sum_inscan(team: TeamHandle, dest: *mut f16, source: *const f16, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), f16::CODE, ReduceOp::Sum));
shmemx_bfloat16_sum_inscan(team: TeamHandle, dest: *mut bf16, source: *const bf16, nelems: usize) -> c_int = status(reduce::inclusive_scan(Group::Team(team), blocks(dest, source, nelems), bf16::CODE, ReduceOp::Sum));
shmemx_half_sum_exscan(team: TeamHandle, dest: *mut f16, source: *const f16, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), f16::CODE, ReduceOp::Sum));
shmemx_bfloat16_sum_exscan(team: TeamHandle, dest: *mut bf16, source: *const bf16, nelems: usize) -> c_int = status(reduce::exclusive_scan(Group::Team(team), blocks(dest, source, nelems), bf16::CODE, ReduceOp::Sum));
shmem_char_prod_reduce(team: TeamHandle, dest: *mut c_char, source: *const c_char, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), c_char::CODE, ReduceOp::Product));
shmem_schar_prod_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Product));
shmem_short_prod_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Product));
shmem_int_prod_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Product));
shmem_long_prod_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Product));
shmem_longlong_prod_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Product));
shmem_uchar_prod_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Product));
shmem_ushort_prod_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Product));
shmem_uint_prod_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Product));
shmem_ulong_prod_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Product));
shmem_ulonglong_prod_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Product));
shmem_int8_prod_reduce(team: TeamHandle, dest: *mut i8, source: *const i8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i8::CODE, ReduceOp::Product));
shmem_int16_prod_reduce(team: TeamHandle, dest: *mut i16, source: *const i16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i16::CODE, ReduceOp::Product));
shmem_int32_prod_reduce(team: TeamHandle, dest: *mut i32, source: *const i32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i32::CODE, ReduceOp::Product));
shmem_int64_prod_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Product));
shmem_uint8_prod_reduce(team: TeamHandle, dest: *mut u8, source: *const u8, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u8::CODE, ReduceOp::Product));
shmem_uint16_prod_reduce(team: TeamHandle, dest: *mut u16, source: *const u16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u16::CODE, ReduceOp::Product));
shmem_uint32_prod_reduce(team: TeamHandle, dest: *mut u32, source: *const u32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u32::CODE, ReduceOp::Product));
shmem_uint64_prod_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Product));
shmem_size_prod_reduce(team: TeamHandle, dest: *mut u64, source: *const u64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), u64::CODE, ReduceOp::Product));
shmem_ptrdiff_prod_reduce(team: TeamHandle, dest: *mut i64, source: *const i64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), i64::CODE, ReduceOp::Product));
shmem_float_prod_reduce(team: TeamHandle, dest: *mut f32, source: *const f32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f32::CODE, ReduceOp::Product));
shmem_double_prod_reduce(team: TeamHandle, dest: *mut f64, source: *const f64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f64::CODE, ReduceOp::Product));
shmem_complexf_prod_reduce(team: TeamHandle, dest: *mut Complex32, source: *const Complex32, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), Complex32::CODE, ReduceOp::Product));
shmem_complexd_prod_reduce(team: TeamHandle, dest: *mut Complex64, source: *const Complex64, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), Complex64::CODE, ReduceOp::Product));
shmem_short_prod_to_all(dest: *mut i16, source: *const i16, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i16, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i16::CODE, ReduceOp::Product)));
shmem_int_prod_to_all(dest: *mut i32, source: *const i32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i32::CODE, ReduceOp::Product)));
shmem_long_prod_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Product)));
shmem_longlong_prod_to_all(dest: *mut i64, source: *const i64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut i64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), i64::CODE, ReduceOp::Product)));
shmem_float_prod_to_all(dest: *mut f32, source: *const f32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f32::CODE, ReduceOp::Product)));
shmem_double_prod_to_all(dest: *mut f64, source: *const f64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut f64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), f64::CODE, ReduceOp::Product)));
shmem_complexf_prod_to_all(dest: *mut Complex32, source: *const Complex32, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut Complex32, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), Complex32::CODE, ReduceOp::Product)));
shmem_complexd_prod_to_all(dest: *mut Complex64, source: *const Complex64, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut Complex64, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| reduce::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), Complex64::CODE, ReduceOp::Product)));
shmem_longdouble_prod_reduce(team: TeamHandle, dest: *mut LongDouble, source: *const LongDouble, nelems: usize) -> c_int = status(long_double::all(Group::Team(team), blocks(dest, source, nelems), long_double::PRODUCT));
shmem_longdouble_prod_to_all(dest: *mut LongDouble, source: *const LongDouble, nreduce: c_int, PE_start: c_int, logPE_stride: c_int, PE_size: c_int, pWrk: *mut LongDouble, pSync: *mut c_long) = value(count("nreduce", nreduce).and_then(|count| long_double::all(Group::ActiveSet([PE_start, logPE_stride, PE_size], pSync), blocks(dest, source, count), long_double::PRODUCT)));
shmemx_half_prod_reduce(team: TeamHandle, dest: *mut f16, source: *const f16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), f16::CODE, ReduceOp::Product));
shmemx_bfloat16_prod_reduce(team: TeamHandle, dest: *mut bf16, source: *const bf16, nelems: usize) -> c_int = status(reduce::all(Group::Team(team), blocks(dest, source, nelems), bf16::CODE, ReduceOp::Product));
}

aliases! {
inlined:
shmem_my_pe
_my_pe
shmem_n_pes
_num_pes
shmem_fence
shmem_ctx_fence
shmem_quiet
shmem_ctx_quiet
shmem_float_put
shmem_double_put
shmem_longdouble_put
shmem_char_put
shmem_schar_put
shmem_short_put
shmem_int_put
shmem_long_put
shmem_longlong_put
shmem_uchar_put
shmem_ushort_put
shmem_uint_put
shmem_ulong_put
shmem_ulonglong_put
shmem_int8_put
shmem_int16_put
shmem_int32_put
shmem_int64_put
shmem_uint8_put
shmem_uint16_put
shmem_uint32_put
shmem_uint64_put
shmem_size_put
shmem_ptrdiff_put
shmem_ctx_float_put
shmem_ctx_double_put
shmem_ctx_longdouble_put
shmem_ctx_char_put
shmem_ctx_schar_put
shmem_ctx_short_put
shmem_ctx_int_put
shmem_ctx_long_put
shmem_ctx_longlong_put
shmem_ctx_uchar_put
shmem_ctx_ushort_put
shmem_ctx_uint_put
shmem_ctx_ulong_put
shmem_ctx_ulonglong_put
shmem_ctx_int8_put
shmem_ctx_int16_put
shmem_ctx_int32_put
shmem_ctx_int64_put
shmem_ctx_uint8_put
shmem_ctx_uint16_put
shmem_ctx_uint32_put
shmem_ctx_uint64_put
shmem_ctx_size_put
shmem_ctx_ptrdiff_put
shmem_put8
shmem_put16
shmem_put32
shmem_put64
shmem_put128
shmem_putmem
shmem_ctx_put8
shmem_ctx_put16
shmem_ctx_put32
shmem_ctx_put64
shmem_ctx_put128
shmem_ctx_putmem
shmem_float_get
shmem_double_get
shmem_longdouble_get
shmem_char_get
shmem_schar_get
shmem_short_get
shmem_int_get
shmem_long_get
shmem_longlong_get
shmem_uchar_get
shmem_ushort_get
shmem_uint_get
shmem_ulong_get
shmem_ulonglong_get
shmem_int8_get
shmem_int16_get
shmem_int32_get
shmem_int64_get
shmem_uint8_get
shmem_uint16_get
shmem_uint32_get
shmem_uint64_get
shmem_size_get
shmem_ptrdiff_get
shmem_ctx_float_get
shmem_ctx_double_get
shmem_ctx_longdouble_get
shmem_ctx_char_get
shmem_ctx_schar_get
shmem_ctx_short_get
shmem_ctx_int_get
shmem_ctx_long_get
shmem_ctx_longlong_get
shmem_ctx_uchar_get
shmem_ctx_ushort_get
shmem_ctx_uint_get
shmem_ctx_ulong_get
shmem_ctx_ulonglong_get
shmem_ctx_int8_get
shmem_ctx_int16_get
shmem_ctx_int32_get
shmem_ctx_int64_get
shmem_ctx_uint8_get
shmem_ctx_uint16_get
shmem_ctx_uint32_get
shmem_ctx_uint64_get
shmem_ctx_size_get
shmem_ctx_ptrdiff_get
shmem_get8
shmem_get16
shmem_get32
shmem_get64
shmem_get128
shmem_getmem
shmem_ctx_get8
shmem_ctx_get16
shmem_ctx_get32
shmem_ctx_get64
shmem_ctx_get128
shmem_ctx_getmem
shmem_float_put_signal
shmem_double_put_signal
shmem_longdouble_put_signal
shmem_char_put_signal
shmem_schar_put_signal
shmem_short_put_signal
shmem_int_put_signal
shmem_long_put_signal
shmem_longlong_put_signal
shmem_uchar_put_signal
shmem_ushort_put_signal
shmem_uint_put_signal
shmem_ulong_put_signal
shmem_ulonglong_put_signal
shmem_int8_put_signal
shmem_int16_put_signal
shmem_int32_put_signal
shmem_int64_put_signal
shmem_uint8_put_signal
shmem_uint16_put_signal
shmem_uint32_put_signal
shmem_uint64_put_signal
shmem_size_put_signal
shmem_ptrdiff_put_signal
shmem_ctx_float_put_signal
shmem_ctx_double_put_signal
shmem_ctx_longdouble_put_signal
shmem_ctx_char_put_signal
shmem_ctx_schar_put_signal
shmem_ctx_short_put_signal
shmem_ctx_int_put_signal
shmem_ctx_long_put_signal
shmem_ctx_longlong_put_signal
shmem_ctx_uchar_put_signal
shmem_ctx_ushort_put_signal
shmem_ctx_uint_put_signal
shmem_ctx_ulong_put_signal
shmem_ctx_ulonglong_put_signal
shmem_ctx_int8_put_signal
shmem_ctx_int16_put_signal
shmem_ctx_int32_put_signal
shmem_ctx_int64_put_signal
shmem_ctx_uint8_put_signal
shmem_ctx_uint16_put_signal
shmem_ctx_uint32_put_signal
shmem_ctx_uint64_put_signal
shmem_ctx_size_put_signal
shmem_ctx_ptrdiff_put_signal
shmem_put8_signal
shmem_put16_signal
shmem_put32_signal
shmem_put64_signal
shmem_put128_signal
shmem_putmem_signal
shmem_ctx_put8_signal
shmem_ctx_put16_signal
shmem_ctx_put32_signal
shmem_ctx_put64_signal
shmem_ctx_put128_signal
shmem_ctx_putmem_signal
shmem_float_put_nbi
shmem_double_put_nbi
shmem_longdouble_put_nbi
shmem_char_put_nbi
shmem_schar_put_nbi
shmem_short_put_nbi
shmem_int_put_nbi
shmem_long_put_nbi
shmem_longlong_put_nbi
shmem_uchar_put_nbi
shmem_ushort_put_nbi
shmem_uint_put_nbi
shmem_ulong_put_nbi
shmem_ulonglong_put_nbi
shmem_int8_put_nbi
shmem_int16_put_nbi
shmem_int32_put_nbi
shmem_int64_put_nbi
shmem_uint8_put_nbi
shmem_uint16_put_nbi
shmem_uint32_put_nbi
shmem_uint64_put_nbi
shmem_size_put_nbi
shmem_ptrdiff_put_nbi
shmem_ctx_float_put_nbi
shmem_ctx_double_put_nbi
shmem_ctx_longdouble_put_nbi
shmem_ctx_char_put_nbi
shmem_ctx_schar_put_nbi
shmem_ctx_short_put_nbi
shmem_ctx_int_put_nbi
shmem_ctx_long_put_nbi
shmem_ctx_longlong_put_nbi
shmem_ctx_uchar_put_nbi
shmem_ctx_ushort_put_nbi
shmem_ctx_uint_put_nbi
shmem_ctx_ulong_put_nbi
shmem_ctx_ulonglong_put_nbi
shmem_ctx_int8_put_nbi
shmem_ctx_int16_put_nbi
shmem_ctx_int32_put_nbi
shmem_ctx_int64_put_nbi
shmem_ctx_uint8_put_nbi
shmem_ctx_uint16_put_nbi
shmem_ctx_uint32_put_nbi
shmem_ctx_uint64_put_nbi
shmem_ctx_size_put_nbi
shmem_ctx_ptrdiff_put_nbi
shmem_put8_nbi
shmem_put16_nbi
shmem_put32_nbi
shmem_put64_nbi
shmem_put128_nbi
shmem_putmem_nbi
shmem_ctx_put8_nbi
shmem_ctx_put16_nbi
shmem_ctx_put32_nbi
shmem_ctx_put64_nbi
shmem_ctx_put128_nbi
shmem_ctx_putmem_nbi
shmem_float_get_nbi
shmem_double_get_nbi
shmem_longdouble_get_nbi
shmem_char_get_nbi
shmem_schar_get_nbi
shmem_short_get_nbi
shmem_int_get_nbi
shmem_long_get_nbi
shmem_longlong_get_nbi
shmem_uchar_get_nbi
shmem_ushort_get_nbi
shmem_uint_get_nbi
shmem_ulong_get_nbi
shmem_ulonglong_get_nbi
shmem_int8_get_nbi
shmem_int16_get_nbi
shmem_int32_get_nbi
shmem_int64_get_nbi
shmem_uint8_get_nbi
shmem_uint16_get_nbi
shmem_uint32_get_nbi
shmem_uint64_get_nbi
shmem_size_get_nbi
shmem_ptrdiff_get_nbi
shmem_ctx_float_get_nbi
shmem_ctx_double_get_nbi
shmem_ctx_longdouble_get_nbi
shmem_ctx_char_get_nbi
shmem_ctx_schar_get_nbi
shmem_ctx_short_get_nbi
shmem_ctx_int_get_nbi
shmem_ctx_long_get_nbi
shmem_ctx_longlong_get_nbi
shmem_ctx_uchar_get_nbi
shmem_ctx_ushort_get_nbi
shmem_ctx_uint_get_nbi
shmem_ctx_ulong_get_nbi
shmem_ctx_ulonglong_get_nbi
shmem_ctx_int8_get_nbi
shmem_ctx_int16_get_nbi
shmem_ctx_int32_get_nbi
shmem_ctx_int64_get_nbi
shmem_ctx_uint8_get_nbi
shmem_ctx_uint16_get_nbi
shmem_ctx_uint32_get_nbi
shmem_ctx_uint64_get_nbi
shmem_ctx_size_get_nbi
shmem_ctx_ptrdiff_get_nbi
shmem_get8_nbi
shmem_get16_nbi
shmem_get32_nbi
shmem_get64_nbi
shmem_get128_nbi
shmem_getmem_nbi
shmem_ctx_get8_nbi
shmem_ctx_get16_nbi
shmem_ctx_get32_nbi
shmem_ctx_get64_nbi
shmem_ctx_get128_nbi
shmem_ctx_getmem_nbi
shmem_float_put_signal_nbi
shmem_double_put_signal_nbi
shmem_longdouble_put_signal_nbi
shmem_char_put_signal_nbi
shmem_schar_put_signal_nbi
shmem_short_put_signal_nbi
shmem_int_put_signal_nbi
shmem_long_put_signal_nbi
shmem_longlong_put_signal_nbi
shmem_uchar_put_signal_nbi
shmem_ushort_put_signal_nbi
shmem_uint_put_signal_nbi
shmem_ulong_put_signal_nbi
shmem_ulonglong_put_signal_nbi
shmem_int8_put_signal_nbi
shmem_int16_put_signal_nbi
shmem_int32_put_signal_nbi
shmem_int64_put_signal_nbi
shmem_uint8_put_signal_nbi
shmem_uint16_put_signal_nbi
shmem_uint32_put_signal_nbi
shmem_uint64_put_signal_nbi
shmem_size_put_signal_nbi
shmem_ptrdiff_put_signal_nbi
shmem_ctx_float_put_signal_nbi
shmem_ctx_double_put_signal_nbi
shmem_ctx_longdouble_put_signal_nbi
shmem_ctx_char_put_signal_nbi
shmem_ctx_schar_put_signal_nbi
shmem_ctx_short_put_signal_nbi
shmem_ctx_int_put_signal_nbi
shmem_ctx_long_put_signal_nbi
shmem_ctx_longlong_put_signal_nbi
shmem_ctx_uchar_put_signal_nbi
shmem_ctx_ushort_put_signal_nbi
shmem_ctx_uint_put_signal_nbi
shmem_ctx_ulong_put_signal_nbi
shmem_ctx_ulonglong_put_signal_nbi
shmem_ctx_int8_put_signal_nbi
shmem_ctx_int16_put_signal_nbi
shmem_ctx_int32_put_signal_nbi
shmem_ctx_int64_put_signal_nbi
shmem_ctx_uint8_put_signal_nbi
shmem_ctx_uint16_put_signal_nbi
shmem_ctx_uint32_put_signal_nbi
shmem_ctx_uint64_put_signal_nbi
shmem_ctx_size_put_signal_nbi
shmem_ctx_ptrdiff_put_signal_nbi
shmem_put8_signal_nbi
shmem_put16_signal_nbi
shmem_put32_signal_nbi
shmem_put64_signal_nbi
shmem_put128_signal_nbi
shmem_putmem_signal_nbi
shmem_ctx_put8_signal_nbi
shmem_ctx_put16_signal_nbi
shmem_ctx_put32_signal_nbi
shmem_ctx_put64_signal_nbi
shmem_ctx_put128_signal_nbi
shmem_ctx_putmem_signal_nbi
shmem_float_p
shmem_double_p
shmem_char_p
shmem_schar_p
shmem_short_p
shmem_int_p
shmem_long_p
shmem_longlong_p
shmem_uchar_p
shmem_ushort_p
shmem_uint_p
shmem_ulong_p
shmem_ulonglong_p
shmem_int8_p
shmem_int16_p
shmem_int32_p
shmem_int64_p
shmem_uint8_p
shmem_uint16_p
shmem_uint32_p
shmem_uint64_p
shmem_size_p
shmem_ptrdiff_p
shmem_ctx_float_p
shmem_ctx_double_p
shmem_ctx_char_p
shmem_ctx_schar_p
shmem_ctx_short_p
shmem_ctx_int_p
shmem_ctx_long_p
shmem_ctx_longlong_p
shmem_ctx_uchar_p
shmem_ctx_ushort_p
shmem_ctx_uint_p
shmem_ctx_ulong_p
shmem_ctx_ulonglong_p
shmem_ctx_int8_p
shmem_ctx_int16_p
shmem_ctx_int32_p
shmem_ctx_int64_p
shmem_ctx_uint8_p
shmem_ctx_uint16_p
shmem_ctx_uint32_p
shmem_ctx_uint64_p
shmem_ctx_size_p
shmem_ctx_ptrdiff_p
shmem_longdouble_p
shmem_ctx_longdouble_p
shmem_float_g
shmem_double_g
shmem_char_g
shmem_schar_g
shmem_short_g
shmem_int_g
shmem_long_g
shmem_longlong_g
shmem_uchar_g
shmem_ushort_g
shmem_uint_g
shmem_ulong_g
shmem_ulonglong_g
shmem_int8_g
shmem_int16_g
shmem_int32_g
shmem_int64_g
shmem_uint8_g
shmem_uint16_g
shmem_uint32_g
shmem_uint64_g
shmem_size_g
shmem_ptrdiff_g
shmem_ctx_float_g
shmem_ctx_double_g
shmem_ctx_char_g
shmem_ctx_schar_g
shmem_ctx_short_g
shmem_ctx_int_g
shmem_ctx_long_g
shmem_ctx_longlong_g
shmem_ctx_uchar_g
shmem_ctx_ushort_g
shmem_ctx_uint_g
shmem_ctx_ulong_g
shmem_ctx_ulonglong_g
shmem_ctx_int8_g
shmem_ctx_int16_g
shmem_ctx_int32_g
shmem_ctx_int64_g
shmem_ctx_uint8_g
shmem_ctx_uint16_g
shmem_ctx_uint32_g
shmem_ctx_uint64_g
shmem_ctx_size_g
shmem_ctx_ptrdiff_g
shmem_longdouble_g
shmem_ctx_longdouble_g
shmem_float_atomic_fetch
shmem_double_atomic_fetch
shmem_int_atomic_fetch
shmem_long_atomic_fetch
shmem_longlong_atomic_fetch
shmem_uint_atomic_fetch
shmem_ulong_atomic_fetch
shmem_ulonglong_atomic_fetch
shmem_int32_atomic_fetch
shmem_int64_atomic_fetch
shmem_uint32_atomic_fetch
shmem_uint64_atomic_fetch
shmem_size_atomic_fetch
shmem_ptrdiff_atomic_fetch
shmem_ctx_float_atomic_fetch
shmem_ctx_double_atomic_fetch
shmem_ctx_int_atomic_fetch
shmem_ctx_long_atomic_fetch
shmem_ctx_longlong_atomic_fetch
shmem_ctx_uint_atomic_fetch
shmem_ctx_ulong_atomic_fetch
shmem_ctx_ulonglong_atomic_fetch
shmem_ctx_int32_atomic_fetch
shmem_ctx_int64_atomic_fetch
shmem_ctx_uint32_atomic_fetch
shmem_ctx_uint64_atomic_fetch
shmem_ctx_size_atomic_fetch
shmem_ctx_ptrdiff_atomic_fetch
shmem_float_atomic_fetch_nbi
shmem_double_atomic_fetch_nbi
shmem_int_atomic_fetch_nbi
shmem_long_atomic_fetch_nbi
shmem_longlong_atomic_fetch_nbi
shmem_uint_atomic_fetch_nbi
shmem_ulong_atomic_fetch_nbi
shmem_ulonglong_atomic_fetch_nbi
shmem_int32_atomic_fetch_nbi
shmem_int64_atomic_fetch_nbi
shmem_uint32_atomic_fetch_nbi
shmem_uint64_atomic_fetch_nbi
shmem_size_atomic_fetch_nbi
shmem_ptrdiff_atomic_fetch_nbi
shmem_ctx_float_atomic_fetch_nbi
shmem_ctx_double_atomic_fetch_nbi
shmem_ctx_int_atomic_fetch_nbi
shmem_ctx_long_atomic_fetch_nbi
shmem_ctx_longlong_atomic_fetch_nbi
shmem_ctx_uint_atomic_fetch_nbi
shmem_ctx_ulong_atomic_fetch_nbi
shmem_ctx_ulonglong_atomic_fetch_nbi
shmem_ctx_int32_atomic_fetch_nbi
shmem_ctx_int64_atomic_fetch_nbi
shmem_ctx_uint32_atomic_fetch_nbi
shmem_ctx_uint64_atomic_fetch_nbi
shmem_ctx_size_atomic_fetch_nbi
shmem_ctx_ptrdiff_atomic_fetch_nbi
shmem_float_atomic_set
shmem_double_atomic_set
shmem_int_atomic_set
shmem_long_atomic_set
shmem_longlong_atomic_set
shmem_uint_atomic_set
shmem_ulong_atomic_set
shmem_ulonglong_atomic_set
shmem_int32_atomic_set
shmem_int64_atomic_set
shmem_uint32_atomic_set
shmem_uint64_atomic_set
shmem_size_atomic_set
shmem_ptrdiff_atomic_set
shmem_ctx_float_atomic_set
shmem_ctx_double_atomic_set
shmem_ctx_int_atomic_set
shmem_ctx_long_atomic_set
shmem_ctx_longlong_atomic_set
shmem_ctx_uint_atomic_set
shmem_ctx_ulong_atomic_set
shmem_ctx_ulonglong_atomic_set
shmem_ctx_int32_atomic_set
shmem_ctx_int64_atomic_set
shmem_ctx_uint32_atomic_set
shmem_ctx_uint64_atomic_set
shmem_ctx_size_atomic_set
shmem_ctx_ptrdiff_atomic_set
shmem_float_atomic_swap
shmem_double_atomic_swap
shmem_int_atomic_swap
shmem_long_atomic_swap
shmem_longlong_atomic_swap
shmem_uint_atomic_swap
shmem_ulong_atomic_swap
shmem_ulonglong_atomic_swap
shmem_int32_atomic_swap
shmem_int64_atomic_swap
shmem_uint32_atomic_swap
shmem_uint64_atomic_swap
shmem_size_atomic_swap
shmem_ptrdiff_atomic_swap
shmem_ctx_float_atomic_swap
shmem_ctx_double_atomic_swap
shmem_ctx_int_atomic_swap
shmem_ctx_long_atomic_swap
shmem_ctx_longlong_atomic_swap
shmem_ctx_uint_atomic_swap
shmem_ctx_ulong_atomic_swap
shmem_ctx_ulonglong_atomic_swap
shmem_ctx_int32_atomic_swap
shmem_ctx_int64_atomic_swap
shmem_ctx_uint32_atomic_swap
shmem_ctx_uint64_atomic_swap
shmem_ctx_size_atomic_swap
shmem_ctx_ptrdiff_atomic_swap
shmem_float_atomic_swap_nbi
shmem_double_atomic_swap_nbi
shmem_int_atomic_swap_nbi
shmem_long_atomic_swap_nbi
shmem_longlong_atomic_swap_nbi
shmem_uint_atomic_swap_nbi
shmem_ulong_atomic_swap_nbi
shmem_ulonglong_atomic_swap_nbi
shmem_int32_atomic_swap_nbi
shmem_int64_atomic_swap_nbi
shmem_uint32_atomic_swap_nbi
shmem_uint64_atomic_swap_nbi
shmem_size_atomic_swap_nbi
shmem_ptrdiff_atomic_swap_nbi
shmem_ctx_float_atomic_swap_nbi
shmem_ctx_double_atomic_swap_nbi
shmem_ctx_int_atomic_swap_nbi
shmem_ctx_long_atomic_swap_nbi
shmem_ctx_longlong_atomic_swap_nbi
shmem_ctx_uint_atomic_swap_nbi
shmem_ctx_ulong_atomic_swap_nbi
shmem_ctx_ulonglong_atomic_swap_nbi
shmem_ctx_int32_atomic_swap_nbi
shmem_ctx_int64_atomic_swap_nbi
shmem_ctx_uint32_atomic_swap_nbi
shmem_ctx_uint64_atomic_swap_nbi
shmem_ctx_size_atomic_swap_nbi
shmem_ctx_ptrdiff_atomic_swap_nbi
shmem_int_atomic_compare_swap
shmem_long_atomic_compare_swap
shmem_longlong_atomic_compare_swap
shmem_uint_atomic_compare_swap
shmem_ulong_atomic_compare_swap
shmem_ulonglong_atomic_compare_swap
shmem_int32_atomic_compare_swap
shmem_int64_atomic_compare_swap
shmem_uint32_atomic_compare_swap
shmem_uint64_atomic_compare_swap
shmem_size_atomic_compare_swap
shmem_ptrdiff_atomic_compare_swap
shmem_ctx_int_atomic_compare_swap
shmem_ctx_long_atomic_compare_swap
shmem_ctx_longlong_atomic_compare_swap
shmem_ctx_uint_atomic_compare_swap
shmem_ctx_ulong_atomic_compare_swap
shmem_ctx_ulonglong_atomic_compare_swap
shmem_ctx_int32_atomic_compare_swap
shmem_ctx_int64_atomic_compare_swap
shmem_ctx_uint32_atomic_compare_swap
shmem_ctx_uint64_atomic_compare_swap
shmem_ctx_size_atomic_compare_swap
shmem_ctx_ptrdiff_atomic_compare_swap
shmem_int_atomic_compare_swap_nbi
shmem_long_atomic_compare_swap_nbi
shmem_longlong_atomic_compare_swap_nbi
shmem_uint_atomic_compare_swap_nbi
shmem_ulong_atomic_compare_swap_nbi
shmem_ulonglong_atomic_compare_swap_nbi
shmem_int32_atomic_compare_swap_nbi
shmem_int64_atomic_compare_swap_nbi
shmem_uint32_atomic_compare_swap_nbi
shmem_uint64_atomic_compare_swap_nbi
shmem_size_atomic_compare_swap_nbi
shmem_ptrdiff_atomic_compare_swap_nbi
shmem_ctx_int_atomic_compare_swap_nbi
shmem_ctx_long_atomic_compare_swap_nbi
shmem_ctx_longlong_atomic_compare_swap_nbi
shmem_ctx_uint_atomic_compare_swap_nbi
shmem_ctx_ulong_atomic_compare_swap_nbi
shmem_ctx_ulonglong_atomic_compare_swap_nbi
shmem_ctx_int32_atomic_compare_swap_nbi
shmem_ctx_int64_atomic_compare_swap_nbi
shmem_ctx_uint32_atomic_compare_swap_nbi
shmem_ctx_uint64_atomic_compare_swap_nbi
shmem_ctx_size_atomic_compare_swap_nbi
shmem_ctx_ptrdiff_atomic_compare_swap_nbi
shmem_int_atomic_inc
shmem_long_atomic_inc
shmem_longlong_atomic_inc
shmem_uint_atomic_inc
shmem_ulong_atomic_inc
shmem_ulonglong_atomic_inc
shmem_int32_atomic_inc
shmem_int64_atomic_inc
shmem_uint32_atomic_inc
shmem_uint64_atomic_inc
shmem_size_atomic_inc
shmem_ptrdiff_atomic_inc
shmem_ctx_int_atomic_inc
shmem_ctx_long_atomic_inc
shmem_ctx_longlong_atomic_inc
shmem_ctx_uint_atomic_inc
shmem_ctx_ulong_atomic_inc
shmem_ctx_ulonglong_atomic_inc
shmem_ctx_int32_atomic_inc
shmem_ctx_int64_atomic_inc
shmem_ctx_uint32_atomic_inc
shmem_ctx_uint64_atomic_inc
shmem_ctx_size_atomic_inc
shmem_ctx_ptrdiff_atomic_inc
shmem_int_atomic_fetch_inc
shmem_long_atomic_fetch_inc
shmem_longlong_atomic_fetch_inc
shmem_uint_atomic_fetch_inc
shmem_ulong_atomic_fetch_inc
shmem_ulonglong_atomic_fetch_inc
shmem_int32_atomic_fetch_inc
shmem_int64_atomic_fetch_inc
shmem_uint32_atomic_fetch_inc
shmem_uint64_atomic_fetch_inc
shmem_size_atomic_fetch_inc
shmem_ptrdiff_atomic_fetch_inc
shmem_ctx_int_atomic_fetch_inc
shmem_ctx_long_atomic_fetch_inc
shmem_ctx_longlong_atomic_fetch_inc
shmem_ctx_uint_atomic_fetch_inc
shmem_ctx_ulong_atomic_fetch_inc
shmem_ctx_ulonglong_atomic_fetch_inc
shmem_ctx_int32_atomic_fetch_inc
shmem_ctx_int64_atomic_fetch_inc
shmem_ctx_uint32_atomic_fetch_inc
shmem_ctx_uint64_atomic_fetch_inc
shmem_ctx_size_atomic_fetch_inc
shmem_ctx_ptrdiff_atomic_fetch_inc
shmem_int_atomic_fetch_inc_nbi
shmem_long_atomic_fetch_inc_nbi
shmem_longlong_atomic_fetch_inc_nbi
shmem_uint_atomic_fetch_inc_nbi
shmem_ulong_atomic_fetch_inc_nbi
shmem_ulonglong_atomic_fetch_inc_nbi
shmem_int32_atomic_fetch_inc_nbi
shmem_int64_atomic_fetch_inc_nbi
shmem_uint32_atomic_fetch_inc_nbi
shmem_uint64_atomic_fetch_inc_nbi
shmem_size_atomic_fetch_inc_nbi
shmem_ptrdiff_atomic_fetch_inc_nbi
shmem_ctx_int_atomic_fetch_inc_nbi
shmem_ctx_long_atomic_fetch_inc_nbi
shmem_ctx_longlong_atomic_fetch_inc_nbi
shmem_ctx_uint_atomic_fetch_inc_nbi
shmem_ctx_ulong_atomic_fetch_inc_nbi
shmem_ctx_ulonglong_atomic_fetch_inc_nbi
shmem_ctx_int32_atomic_fetch_inc_nbi
shmem_ctx_int64_atomic_fetch_inc_nbi
shmem_ctx_uint32_atomic_fetch_inc_nbi
shmem_ctx_uint64_atomic_fetch_inc_nbi
shmem_ctx_size_atomic_fetch_inc_nbi
shmem_ctx_ptrdiff_atomic_fetch_inc_nbi
shmem_int_atomic_add
shmem_long_atomic_add
shmem_longlong_atomic_add
shmem_uint_atomic_add
shmem_ulong_atomic_add
shmem_ulonglong_atomic_add
shmem_int32_atomic_add
shmem_int64_atomic_add
shmem_uint32_atomic_add
shmem_uint64_atomic_add
shmem_size_atomic_add
shmem_ptrdiff_atomic_add
shmem_ctx_int_atomic_add
shmem_ctx_long_atomic_add
shmem_ctx_longlong_atomic_add
shmem_ctx_uint_atomic_add
shmem_ctx_ulong_atomic_add
shmem_ctx_ulonglong_atomic_add
shmem_ctx_int32_atomic_add
shmem_ctx_int64_atomic_add
shmem_ctx_uint32_atomic_add
shmem_ctx_uint64_atomic_add
shmem_ctx_size_atomic_add
shmem_ctx_ptrdiff_atomic_add
shmem_int_atomic_fetch_add
shmem_long_atomic_fetch_add
shmem_longlong_atomic_fetch_add
shmem_uint_atomic_fetch_add
shmem_ulong_atomic_fetch_add
shmem_ulonglong_atomic_fetch_add
shmem_int32_atomic_fetch_add
shmem_int64_atomic_fetch_add
shmem_uint32_atomic_fetch_add
shmem_uint64_atomic_fetch_add
shmem_size_atomic_fetch_add
shmem_ptrdiff_atomic_fetch_add
shmem_ctx_int_atomic_fetch_add
shmem_ctx_long_atomic_fetch_add
shmem_ctx_longlong_atomic_fetch_add
shmem_ctx_uint_atomic_fetch_add
shmem_ctx_ulong_atomic_fetch_add
shmem_ctx_ulonglong_atomic_fetch_add
shmem_ctx_int32_atomic_fetch_add
shmem_ctx_int64_atomic_fetch_add
shmem_ctx_uint32_atomic_fetch_add
shmem_ctx_uint64_atomic_fetch_add
shmem_ctx_size_atomic_fetch_add
shmem_ctx_ptrdiff_atomic_fetch_add
shmem_int_atomic_fetch_add_nbi
shmem_long_atomic_fetch_add_nbi
shmem_longlong_atomic_fetch_add_nbi
shmem_uint_atomic_fetch_add_nbi
shmem_ulong_atomic_fetch_add_nbi
shmem_ulonglong_atomic_fetch_add_nbi
shmem_int32_atomic_fetch_add_nbi
shmem_int64_atomic_fetch_add_nbi
shmem_uint32_atomic_fetch_add_nbi
shmem_uint64_atomic_fetch_add_nbi
shmem_size_atomic_fetch_add_nbi
shmem_ptrdiff_atomic_fetch_add_nbi
shmem_ctx_int_atomic_fetch_add_nbi
shmem_ctx_long_atomic_fetch_add_nbi
shmem_ctx_longlong_atomic_fetch_add_nbi
shmem_ctx_uint_atomic_fetch_add_nbi
shmem_ctx_ulong_atomic_fetch_add_nbi
shmem_ctx_ulonglong_atomic_fetch_add_nbi
shmem_ctx_int32_atomic_fetch_add_nbi
shmem_ctx_int64_atomic_fetch_add_nbi
shmem_ctx_uint32_atomic_fetch_add_nbi
shmem_ctx_uint64_atomic_fetch_add_nbi
shmem_ctx_size_atomic_fetch_add_nbi
shmem_ctx_ptrdiff_atomic_fetch_add_nbi
shmem_int_atomic_and
shmem_long_atomic_and
shmem_longlong_atomic_and
shmem_uint_atomic_and
shmem_ulong_atomic_and
shmem_ulonglong_atomic_and
shmem_int32_atomic_and
shmem_int64_atomic_and
shmem_uint32_atomic_and
shmem_uint64_atomic_and
shmem_ctx_int_atomic_and
shmem_ctx_long_atomic_and
shmem_ctx_longlong_atomic_and
shmem_ctx_uint_atomic_and
shmem_ctx_ulong_atomic_and
shmem_ctx_ulonglong_atomic_and
shmem_ctx_int32_atomic_and
shmem_ctx_int64_atomic_and
shmem_ctx_uint32_atomic_and
shmem_ctx_uint64_atomic_and
shmem_int_atomic_fetch_and
shmem_long_atomic_fetch_and
shmem_longlong_atomic_fetch_and
shmem_uint_atomic_fetch_and
shmem_ulong_atomic_fetch_and
shmem_ulonglong_atomic_fetch_and
shmem_int32_atomic_fetch_and
shmem_int64_atomic_fetch_and
shmem_uint32_atomic_fetch_and
shmem_uint64_atomic_fetch_and
shmem_ctx_int_atomic_fetch_and
shmem_ctx_long_atomic_fetch_and
shmem_ctx_longlong_atomic_fetch_and
shmem_ctx_uint_atomic_fetch_and
shmem_ctx_ulong_atomic_fetch_and
shmem_ctx_ulonglong_atomic_fetch_and
shmem_ctx_int32_atomic_fetch_and
shmem_ctx_int64_atomic_fetch_and
shmem_ctx_uint32_atomic_fetch_and
shmem_ctx_uint64_atomic_fetch_and
shmem_int_atomic_fetch_and_nbi
shmem_long_atomic_fetch_and_nbi
shmem_longlong_atomic_fetch_and_nbi
shmem_uint_atomic_fetch_and_nbi
shmem_ulong_atomic_fetch_and_nbi
shmem_ulonglong_atomic_fetch_and_nbi
shmem_int32_atomic_fetch_and_nbi
shmem_int64_atomic_fetch_and_nbi
shmem_uint32_atomic_fetch_and_nbi
shmem_uint64_atomic_fetch_and_nbi
shmem_ctx_int_atomic_fetch_and_nbi
shmem_ctx_long_atomic_fetch_and_nbi
shmem_ctx_longlong_atomic_fetch_and_nbi
shmem_ctx_uint_atomic_fetch_and_nbi
shmem_ctx_ulong_atomic_fetch_and_nbi
shmem_ctx_ulonglong_atomic_fetch_and_nbi
shmem_ctx_int32_atomic_fetch_and_nbi
shmem_ctx_int64_atomic_fetch_and_nbi
shmem_ctx_uint32_atomic_fetch_and_nbi
shmem_ctx_uint64_atomic_fetch_and_nbi
shmem_int_atomic_or
shmem_long_atomic_or
shmem_longlong_atomic_or
shmem_uint_atomic_or
shmem_ulong_atomic_or
shmem_ulonglong_atomic_or
shmem_int32_atomic_or
shmem_int64_atomic_or
shmem_uint32_atomic_or
shmem_uint64_atomic_or
shmem_ctx_int_atomic_or
shmem_ctx_long_atomic_or
shmem_ctx_longlong_atomic_or
shmem_ctx_uint_atomic_or
shmem_ctx_ulong_atomic_or
shmem_ctx_ulonglong_atomic_or
shmem_ctx_int32_atomic_or
shmem_ctx_int64_atomic_or
shmem_ctx_uint32_atomic_or
shmem_ctx_uint64_atomic_or
shmem_int_atomic_fetch_or
shmem_long_atomic_fetch_or
shmem_longlong_atomic_fetch_or
shmem_uint_atomic_fetch_or
shmem_ulong_atomic_fetch_or
shmem_ulonglong_atomic_fetch_or
shmem_int32_atomic_fetch_or
shmem_int64_atomic_fetch_or
shmem_uint32_atomic_fetch_or
shmem_uint64_atomic_fetch_or
shmem_ctx_int_atomic_fetch_or
shmem_ctx_long_atomic_fetch_or
shmem_ctx_longlong_atomic_fetch_or
shmem_ctx_uint_atomic_fetch_or
shmem_ctx_ulong_atomic_fetch_or
shmem_ctx_ulonglong_atomic_fetch_or
shmem_ctx_int32_atomic_fetch_or
shmem_ctx_int64_atomic_fetch_or
shmem_ctx_uint32_atomic_fetch_or
shmem_ctx_uint64_atomic_fetch_or
shmem_int_atomic_fetch_or_nbi
shmem_long_atomic_fetch_or_nbi
shmem_longlong_atomic_fetch_or_nbi
shmem_uint_atomic_fetch_or_nbi
shmem_ulong_atomic_fetch_or_nbi
shmem_ulonglong_atomic_fetch_or_nbi
shmem_int32_atomic_fetch_or_nbi
shmem_int64_atomic_fetch_or_nbi
shmem_uint32_atomic_fetch_or_nbi
shmem_uint64_atomic_fetch_or_nbi
shmem_ctx_int_atomic_fetch_or_nbi
shmem_ctx_long_atomic_fetch_or_nbi
shmem_ctx_longlong_atomic_fetch_or_nbi
shmem_ctx_uint_atomic_fetch_or_nbi
shmem_ctx_ulong_atomic_fetch_or_nbi
shmem_ctx_ulonglong_atomic_fetch_or_nbi
shmem_ctx_int32_atomic_fetch_or_nbi
shmem_ctx_int64_atomic_fetch_or_nbi
shmem_ctx_uint32_atomic_fetch_or_nbi
shmem_ctx_uint64_atomic_fetch_or_nbi
shmem_int_atomic_xor
shmem_long_atomic_xor
shmem_longlong_atomic_xor
shmem_uint_atomic_xor
shmem_ulong_atomic_xor
shmem_ulonglong_atomic_xor
shmem_int32_atomic_xor
shmem_int64_atomic_xor
shmem_uint32_atomic_xor
shmem_uint64_atomic_xor
shmem_ctx_int_atomic_xor
shmem_ctx_long_atomic_xor
shmem_ctx_longlong_atomic_xor
shmem_ctx_uint_atomic_xor
shmem_ctx_ulong_atomic_xor
shmem_ctx_ulonglong_atomic_xor
shmem_ctx_int32_atomic_xor
shmem_ctx_int64_atomic_xor
shmem_ctx_uint32_atomic_xor
shmem_ctx_uint64_atomic_xor
shmem_int_atomic_fetch_xor
shmem_long_atomic_fetch_xor
shmem_longlong_atomic_fetch_xor
shmem_uint_atomic_fetch_xor
shmem_ulong_atomic_fetch_xor
shmem_ulonglong_atomic_fetch_xor
shmem_int32_atomic_fetch_xor
shmem_int64_atomic_fetch_xor
shmem_uint32_atomic_fetch_xor
shmem_uint64_atomic_fetch_xor
shmem_ctx_int_atomic_fetch_xor
shmem_ctx_long_atomic_fetch_xor
shmem_ctx_longlong_atomic_fetch_xor
shmem_ctx_uint_atomic_fetch_xor
shmem_ctx_ulong_atomic_fetch_xor
shmem_ctx_ulonglong_atomic_fetch_xor
shmem_ctx_int32_atomic_fetch_xor
shmem_ctx_int64_atomic_fetch_xor
shmem_ctx_uint32_atomic_fetch_xor
shmem_ctx_uint64_atomic_fetch_xor
shmem_int_atomic_fetch_xor_nbi
shmem_long_atomic_fetch_xor_nbi
shmem_longlong_atomic_fetch_xor_nbi
shmem_uint_atomic_fetch_xor_nbi
shmem_ulong_atomic_fetch_xor_nbi
shmem_ulonglong_atomic_fetch_xor_nbi
shmem_int32_atomic_fetch_xor_nbi
shmem_int64_atomic_fetch_xor_nbi
shmem_uint32_atomic_fetch_xor_nbi
shmem_uint64_atomic_fetch_xor_nbi
shmem_ctx_int_atomic_fetch_xor_nbi
shmem_ctx_long_atomic_fetch_xor_nbi
shmem_ctx_longlong_atomic_fetch_xor_nbi
shmem_ctx_uint_atomic_fetch_xor_nbi
shmem_ctx_ulong_atomic_fetch_xor_nbi
shmem_ctx_ulonglong_atomic_fetch_xor_nbi
shmem_ctx_int32_atomic_fetch_xor_nbi
shmem_ctx_int64_atomic_fetch_xor_nbi
shmem_ctx_uint32_atomic_fetch_xor_nbi
shmem_ctx_uint64_atomic_fetch_xor_nbi
shmem_float_fetch
shmem_double_fetch
shmem_int_fetch
shmem_long_fetch
shmem_longlong_fetch
shmem_uint_fetch
shmem_ulong_fetch
shmem_ulonglong_fetch
shmem_int32_fetch
shmem_int64_fetch
shmem_uint32_fetch
shmem_uint64_fetch
shmem_size_fetch
shmem_ptrdiff_fetch
shmem_float_set
shmem_double_set
shmem_int_set
shmem_long_set
shmem_longlong_set
shmem_uint_set
shmem_ulong_set
shmem_ulonglong_set
shmem_int32_set
shmem_int64_set
shmem_uint32_set
shmem_uint64_set
shmem_size_set
shmem_ptrdiff_set
shmem_float_swap
shmem_double_swap
shmem_int_swap
shmem_long_swap
shmem_longlong_swap
shmem_uint_swap
shmem_ulong_swap
shmem_ulonglong_swap
shmem_int32_swap
shmem_int64_swap
shmem_uint32_swap
shmem_uint64_swap
shmem_size_swap
shmem_ptrdiff_swap
shmem_int_cswap
shmem_long_cswap
shmem_longlong_cswap
shmem_uint_cswap
shmem_ulong_cswap
shmem_ulonglong_cswap
shmem_int32_cswap
shmem_int64_cswap
shmem_uint32_cswap
shmem_uint64_cswap
shmem_size_cswap
shmem_ptrdiff_cswap
shmem_int_inc
shmem_long_inc
shmem_longlong_inc
shmem_uint_inc
shmem_ulong_inc
shmem_ulonglong_inc
shmem_int32_inc
shmem_int64_inc
shmem_uint32_inc
shmem_uint64_inc
shmem_size_inc
shmem_ptrdiff_inc
shmem_int_finc
shmem_long_finc
shmem_longlong_finc
shmem_uint_finc
shmem_ulong_finc
shmem_ulonglong_finc
shmem_int32_finc
shmem_int64_finc
shmem_uint32_finc
shmem_uint64_finc
shmem_size_finc
shmem_ptrdiff_finc
shmem_int_add
shmem_long_add
shmem_longlong_add
shmem_uint_add
shmem_ulong_add
shmem_ulonglong_add
shmem_int32_add
shmem_int64_add
shmem_uint32_add
shmem_uint64_add
shmem_size_add
shmem_ptrdiff_add
shmem_int_fadd
shmem_long_fadd
shmem_longlong_fadd
shmem_uint_fadd
shmem_ulong_fadd
shmem_ulonglong_fadd
shmem_int32_fadd
shmem_int64_fadd
shmem_uint32_fadd
shmem_uint64_fadd
shmem_size_fadd
shmem_ptrdiff_fadd
shmem_signal_add
shmem_ctx_signal_add
shmem_signal_set
shmem_ctx_signal_set
;
others:
shmem_init
shmem_init_thread
shmem_finalize
shmem_global_exit
shmem_query_initialized
shmem_query_thread
shmem_pe_accessible
shmem_info_get_version
shmem_info_get_name
shmem_pcontrol
start_pes
shmemx_init_with
shmemx_set_timeout
shmemx_return_errors
shmemx_take_error
shmemx_error_message
shmem_malloc
shmem_malloc_with_hints
shmem_calloc
shmem_align
shmem_realloc
shmem_free
shmem_addr_accessible
shmem_ptr
shmem_team_ptr
shmem_set_lock
shmem_test_lock
shmem_clear_lock
shmalloc
shmemalign
shrealloc
shfree
shmem_clear_cache_inv
shmem_set_cache_inv
shmem_clear_cache_line_inv
shmem_set_cache_line_inv
shmem_udcflush
shmem_udcflush_line
shmem_team_my_pe
shmem_team_n_pes
shmem_team_get_config
shmem_team_translate_pe
shmem_team_split_strided
shmem_team_split_2d
shmem_team_destroy
shmemx_team_shrink
shmemx_team_agree
shmemx_team_lost
shmemx_team_revoke
shmem_ctx_create
shmem_team_create_ctx
shmem_ctx_destroy
shmem_ctx_get_team
shmem_ctx_session_start
shmem_ctx_session_stop
shmem_pe_quiet
shmem_ctx_pe_quiet
shmem_float_iput
shmem_double_iput
shmem_longdouble_iput
shmem_char_iput
shmem_schar_iput
shmem_short_iput
shmem_int_iput
shmem_long_iput
shmem_longlong_iput
shmem_uchar_iput
shmem_ushort_iput
shmem_uint_iput
shmem_ulong_iput
shmem_ulonglong_iput
shmem_int8_iput
shmem_int16_iput
shmem_int32_iput
shmem_int64_iput
shmem_uint8_iput
shmem_uint16_iput
shmem_uint32_iput
shmem_uint64_iput
shmem_size_iput
shmem_ptrdiff_iput
shmem_ctx_float_iput
shmem_ctx_double_iput
shmem_ctx_longdouble_iput
shmem_ctx_char_iput
shmem_ctx_schar_iput
shmem_ctx_short_iput
shmem_ctx_int_iput
shmem_ctx_long_iput
shmem_ctx_longlong_iput
shmem_ctx_uchar_iput
shmem_ctx_ushort_iput
shmem_ctx_uint_iput
shmem_ctx_ulong_iput
shmem_ctx_ulonglong_iput
shmem_ctx_int8_iput
shmem_ctx_int16_iput
shmem_ctx_int32_iput
shmem_ctx_int64_iput
shmem_ctx_uint8_iput
shmem_ctx_uint16_iput
shmem_ctx_uint32_iput
shmem_ctx_uint64_iput
shmem_ctx_size_iput
shmem_ctx_ptrdiff_iput
shmem_iput8
shmem_iput16
shmem_iput32
shmem_iput64
shmem_iput128
shmem_ctx_iput8
shmem_ctx_iput16
shmem_ctx_iput32
shmem_ctx_iput64
shmem_ctx_iput128
shmem_float_ibput
shmem_double_ibput
shmem_longdouble_ibput
shmem_char_ibput
shmem_schar_ibput
shmem_short_ibput
shmem_int_ibput
shmem_long_ibput
shmem_longlong_ibput
shmem_uchar_ibput
shmem_ushort_ibput
shmem_uint_ibput
shmem_ulong_ibput
shmem_ulonglong_ibput
shmem_int8_ibput
shmem_int16_ibput
shmem_int32_ibput
shmem_int64_ibput
shmem_uint8_ibput
shmem_uint16_ibput
shmem_uint32_ibput
shmem_uint64_ibput
shmem_size_ibput
shmem_ptrdiff_ibput
shmem_ctx_float_ibput
shmem_ctx_double_ibput
shmem_ctx_longdouble_ibput
shmem_ctx_char_ibput
shmem_ctx_schar_ibput
shmem_ctx_short_ibput
shmem_ctx_int_ibput
shmem_ctx_long_ibput
shmem_ctx_longlong_ibput
shmem_ctx_uchar_ibput
shmem_ctx_ushort_ibput
shmem_ctx_uint_ibput
shmem_ctx_ulong_ibput
shmem_ctx_ulonglong_ibput
shmem_ctx_int8_ibput
shmem_ctx_int16_ibput
shmem_ctx_int32_ibput
shmem_ctx_int64_ibput
shmem_ctx_uint8_ibput
shmem_ctx_uint16_ibput
shmem_ctx_uint32_ibput
shmem_ctx_uint64_ibput
shmem_ctx_size_ibput
shmem_ctx_ptrdiff_ibput
shmem_ibput8
shmem_ibput16
shmem_ibput32
shmem_ibput64
shmem_ibput128
shmem_ctx_ibput8
shmem_ctx_ibput16
shmem_ctx_ibput32
shmem_ctx_ibput64
shmem_ctx_ibput128
shmem_float_iget
shmem_double_iget
shmem_longdouble_iget
shmem_char_iget
shmem_schar_iget
shmem_short_iget
shmem_int_iget
shmem_long_iget
shmem_longlong_iget
shmem_uchar_iget
shmem_ushort_iget
shmem_uint_iget
shmem_ulong_iget
shmem_ulonglong_iget
shmem_int8_iget
shmem_int16_iget
shmem_int32_iget
shmem_int64_iget
shmem_uint8_iget
shmem_uint16_iget
shmem_uint32_iget
shmem_uint64_iget
shmem_size_iget
shmem_ptrdiff_iget
shmem_ctx_float_iget
shmem_ctx_double_iget
shmem_ctx_longdouble_iget
shmem_ctx_char_iget
shmem_ctx_schar_iget
shmem_ctx_short_iget
shmem_ctx_int_iget
shmem_ctx_long_iget
shmem_ctx_longlong_iget
shmem_ctx_uchar_iget
shmem_ctx_ushort_iget
shmem_ctx_uint_iget
shmem_ctx_ulong_iget
shmem_ctx_ulonglong_iget
shmem_ctx_int8_iget
shmem_ctx_int16_iget
shmem_ctx_int32_iget
shmem_ctx_int64_iget
shmem_ctx_uint8_iget
shmem_ctx_uint16_iget
shmem_ctx_uint32_iget
shmem_ctx_uint64_iget
shmem_ctx_size_iget
shmem_ctx_ptrdiff_iget
shmem_iget8
shmem_iget16
shmem_iget32
shmem_iget64
shmem_iget128
shmem_ctx_iget8
shmem_ctx_iget16
shmem_ctx_iget32
shmem_ctx_iget64
shmem_ctx_iget128
shmem_float_ibget
shmem_double_ibget
shmem_longdouble_ibget
shmem_char_ibget
shmem_schar_ibget
shmem_short_ibget
shmem_int_ibget
shmem_long_ibget
shmem_longlong_ibget
shmem_uchar_ibget
shmem_ushort_ibget
shmem_uint_ibget
shmem_ulong_ibget
shmem_ulonglong_ibget
shmem_int8_ibget
shmem_int16_ibget
shmem_int32_ibget
shmem_int64_ibget
shmem_uint8_ibget
shmem_uint16_ibget
shmem_uint32_ibget
shmem_uint64_ibget
shmem_size_ibget
shmem_ptrdiff_ibget
shmem_ctx_float_ibget
shmem_ctx_double_ibget
shmem_ctx_longdouble_ibget
shmem_ctx_char_ibget
shmem_ctx_schar_ibget
shmem_ctx_short_ibget
shmem_ctx_int_ibget
shmem_ctx_long_ibget
shmem_ctx_longlong_ibget
shmem_ctx_uchar_ibget
shmem_ctx_ushort_ibget
shmem_ctx_uint_ibget
shmem_ctx_ulong_ibget
shmem_ctx_ulonglong_ibget
shmem_ctx_int8_ibget
shmem_ctx_int16_ibget
shmem_ctx_int32_ibget
shmem_ctx_int64_ibget
shmem_ctx_uint8_ibget
shmem_ctx_uint16_ibget
shmem_ctx_uint32_ibget
shmem_ctx_uint64_ibget
shmem_ctx_size_ibget
shmem_ctx_ptrdiff_ibget
shmem_ibget8
shmem_ibget16
shmem_ibget32
shmem_ibget64
shmem_ibget128
shmem_ctx_ibget8
shmem_ctx_ibget16
shmem_ctx_ibget32
shmem_ctx_ibget64
shmem_ctx_ibget128
shmemx_int8_atomic_fetch
shmemx_int16_atomic_fetch
shmemx_uint8_atomic_fetch
shmemx_uint16_atomic_fetch
shmemx_ctx_int8_atomic_fetch
shmemx_ctx_int16_atomic_fetch
shmemx_ctx_uint8_atomic_fetch
shmemx_ctx_uint16_atomic_fetch
shmemx_int8_atomic_fetch_nbi
shmemx_int16_atomic_fetch_nbi
shmemx_uint8_atomic_fetch_nbi
shmemx_uint16_atomic_fetch_nbi
shmemx_ctx_int8_atomic_fetch_nbi
shmemx_ctx_int16_atomic_fetch_nbi
shmemx_ctx_uint8_atomic_fetch_nbi
shmemx_ctx_uint16_atomic_fetch_nbi
shmemx_int8_atomic_set
shmemx_int16_atomic_set
shmemx_uint8_atomic_set
shmemx_uint16_atomic_set
shmemx_ctx_int8_atomic_set
shmemx_ctx_int16_atomic_set
shmemx_ctx_uint8_atomic_set
shmemx_ctx_uint16_atomic_set
shmemx_int8_atomic_swap
shmemx_int16_atomic_swap
shmemx_uint8_atomic_swap
shmemx_uint16_atomic_swap
shmemx_ctx_int8_atomic_swap
shmemx_ctx_int16_atomic_swap
shmemx_ctx_uint8_atomic_swap
shmemx_ctx_uint16_atomic_swap
shmemx_int8_atomic_swap_nbi
shmemx_int16_atomic_swap_nbi
shmemx_uint8_atomic_swap_nbi
shmemx_uint16_atomic_swap_nbi
shmemx_ctx_int8_atomic_swap_nbi
shmemx_ctx_int16_atomic_swap_nbi
shmemx_ctx_uint8_atomic_swap_nbi
shmemx_ctx_uint16_atomic_swap_nbi
shmemx_float_atomic_compare_swap
shmemx_double_atomic_compare_swap
shmemx_int8_atomic_compare_swap
shmemx_int16_atomic_compare_swap
shmemx_uint8_atomic_compare_swap
shmemx_uint16_atomic_compare_swap
shmemx_ctx_float_atomic_compare_swap
shmemx_ctx_double_atomic_compare_swap
shmemx_ctx_int8_atomic_compare_swap
shmemx_ctx_int16_atomic_compare_swap
shmemx_ctx_uint8_atomic_compare_swap
shmemx_ctx_uint16_atomic_compare_swap
shmemx_float_atomic_compare_swap_nbi
shmemx_double_atomic_compare_swap_nbi
shmemx_int8_atomic_compare_swap_nbi
shmemx_int16_atomic_compare_swap_nbi
shmemx_uint8_atomic_compare_swap_nbi
shmemx_uint16_atomic_compare_swap_nbi
shmemx_ctx_float_atomic_compare_swap_nbi
shmemx_ctx_double_atomic_compare_swap_nbi
shmemx_ctx_int8_atomic_compare_swap_nbi
shmemx_ctx_int16_atomic_compare_swap_nbi
shmemx_ctx_uint8_atomic_compare_swap_nbi
shmemx_ctx_uint16_atomic_compare_swap_nbi
shmemx_float_atomic_add
shmemx_double_atomic_add
shmemx_int8_atomic_add
shmemx_int16_atomic_add
shmemx_uint8_atomic_add
shmemx_uint16_atomic_add
shmemx_ctx_float_atomic_add
shmemx_ctx_double_atomic_add
shmemx_ctx_int8_atomic_add
shmemx_ctx_int16_atomic_add
shmemx_ctx_uint8_atomic_add
shmemx_ctx_uint16_atomic_add
shmemx_float_atomic_fetch_add
shmemx_double_atomic_fetch_add
shmemx_int8_atomic_fetch_add
shmemx_int16_atomic_fetch_add
shmemx_uint8_atomic_fetch_add
shmemx_uint16_atomic_fetch_add
shmemx_ctx_float_atomic_fetch_add
shmemx_ctx_double_atomic_fetch_add
shmemx_ctx_int8_atomic_fetch_add
shmemx_ctx_int16_atomic_fetch_add
shmemx_ctx_uint8_atomic_fetch_add
shmemx_ctx_uint16_atomic_fetch_add
shmemx_float_atomic_fetch_add_nbi
shmemx_double_atomic_fetch_add_nbi
shmemx_int8_atomic_fetch_add_nbi
shmemx_int16_atomic_fetch_add_nbi
shmemx_uint8_atomic_fetch_add_nbi
shmemx_uint16_atomic_fetch_add_nbi
shmemx_ctx_float_atomic_fetch_add_nbi
shmemx_ctx_double_atomic_fetch_add_nbi
shmemx_ctx_int8_atomic_fetch_add_nbi
shmemx_ctx_int16_atomic_fetch_add_nbi
shmemx_ctx_uint8_atomic_fetch_add_nbi
shmemx_ctx_uint16_atomic_fetch_add_nbi
shmemx_int8_atomic_and
shmemx_int16_atomic_and
shmemx_uint8_atomic_and
shmemx_uint16_atomic_and
shmemx_ctx_int8_atomic_and
shmemx_ctx_int16_atomic_and
shmemx_ctx_uint8_atomic_and
shmemx_ctx_uint16_atomic_and
shmemx_int8_atomic_fetch_and
shmemx_int16_atomic_fetch_and
shmemx_uint8_atomic_fetch_and
shmemx_uint16_atomic_fetch_and
shmemx_ctx_int8_atomic_fetch_and
shmemx_ctx_int16_atomic_fetch_and
shmemx_ctx_uint8_atomic_fetch_and
shmemx_ctx_uint16_atomic_fetch_and
shmemx_int8_atomic_fetch_and_nbi
shmemx_int16_atomic_fetch_and_nbi
shmemx_uint8_atomic_fetch_and_nbi
shmemx_uint16_atomic_fetch_and_nbi
shmemx_ctx_int8_atomic_fetch_and_nbi
shmemx_ctx_int16_atomic_fetch_and_nbi
shmemx_ctx_uint8_atomic_fetch_and_nbi
shmemx_ctx_uint16_atomic_fetch_and_nbi
shmemx_int8_atomic_or
shmemx_int16_atomic_or
shmemx_uint8_atomic_or
shmemx_uint16_atomic_or
shmemx_ctx_int8_atomic_or
shmemx_ctx_int16_atomic_or
shmemx_ctx_uint8_atomic_or
shmemx_ctx_uint16_atomic_or
shmemx_int8_atomic_fetch_or
shmemx_int16_atomic_fetch_or
shmemx_uint8_atomic_fetch_or
shmemx_uint16_atomic_fetch_or
shmemx_ctx_int8_atomic_fetch_or
shmemx_ctx_int16_atomic_fetch_or
shmemx_ctx_uint8_atomic_fetch_or
shmemx_ctx_uint16_atomic_fetch_or
shmemx_int8_atomic_fetch_or_nbi
shmemx_int16_atomic_fetch_or_nbi
shmemx_uint8_atomic_fetch_or_nbi
shmemx_uint16_atomic_fetch_or_nbi
shmemx_ctx_int8_atomic_fetch_or_nbi
shmemx_ctx_int16_atomic_fetch_or_nbi
shmemx_ctx_uint8_atomic_fetch_or_nbi
shmemx_ctx_uint16_atomic_fetch_or_nbi
shmemx_int8_atomic_xor
shmemx_int16_atomic_xor
shmemx_uint8_atomic_xor
shmemx_uint16_atomic_xor
shmemx_ctx_int8_atomic_xor
shmemx_ctx_int16_atomic_xor
shmemx_ctx_uint8_atomic_xor
shmemx_ctx_uint16_atomic_xor
shmemx_int8_atomic_fetch_xor
shmemx_int16_atomic_fetch_xor
shmemx_uint8_atomic_fetch_xor
shmemx_uint16_atomic_fetch_xor
shmemx_ctx_int8_atomic_fetch_xor
shmemx_ctx_int16_atomic_fetch_xor
shmemx_ctx_uint8_atomic_fetch_xor
shmemx_ctx_uint16_atomic_fetch_xor
shmemx_int8_atomic_fetch_xor_nbi
shmemx_int16_atomic_fetch_xor_nbi
shmemx_uint8_atomic_fetch_xor_nbi
shmemx_uint16_atomic_fetch_xor_nbi
shmemx_ctx_int8_atomic_fetch_xor_nbi
shmemx_ctx_int16_atomic_fetch_xor_nbi
shmemx_ctx_uint8_atomic_fetch_xor_nbi
shmemx_ctx_uint16_atomic_fetch_xor_nbi
shmemx_float_atomic_mul
shmemx_double_atomic_mul
shmemx_int8_atomic_mul
shmemx_int16_atomic_mul
shmemx_uint8_atomic_mul
shmemx_uint16_atomic_mul
shmemx_int_atomic_mul
shmemx_long_atomic_mul
shmemx_longlong_atomic_mul
shmemx_uint_atomic_mul
shmemx_ulong_atomic_mul
shmemx_ulonglong_atomic_mul
shmemx_int32_atomic_mul
shmemx_int64_atomic_mul
shmemx_uint32_atomic_mul
shmemx_uint64_atomic_mul
shmemx_size_atomic_mul
shmemx_ptrdiff_atomic_mul
shmemx_ctx_float_atomic_mul
shmemx_ctx_double_atomic_mul
shmemx_ctx_int8_atomic_mul
shmemx_ctx_int16_atomic_mul
shmemx_ctx_uint8_atomic_mul
shmemx_ctx_uint16_atomic_mul
shmemx_ctx_int_atomic_mul
shmemx_ctx_long_atomic_mul
shmemx_ctx_longlong_atomic_mul
shmemx_ctx_uint_atomic_mul
shmemx_ctx_ulong_atomic_mul
shmemx_ctx_ulonglong_atomic_mul
shmemx_ctx_int32_atomic_mul
shmemx_ctx_int64_atomic_mul
shmemx_ctx_uint32_atomic_mul
shmemx_ctx_uint64_atomic_mul
shmemx_ctx_size_atomic_mul
shmemx_ctx_ptrdiff_atomic_mul
shmemx_float_atomic_fetch_mul
shmemx_double_atomic_fetch_mul
shmemx_int8_atomic_fetch_mul
shmemx_int16_atomic_fetch_mul
shmemx_uint8_atomic_fetch_mul
shmemx_uint16_atomic_fetch_mul
shmemx_int_atomic_fetch_mul
shmemx_long_atomic_fetch_mul
shmemx_longlong_atomic_fetch_mul
shmemx_uint_atomic_fetch_mul
shmemx_ulong_atomic_fetch_mul
shmemx_ulonglong_atomic_fetch_mul
shmemx_int32_atomic_fetch_mul
shmemx_int64_atomic_fetch_mul
shmemx_uint32_atomic_fetch_mul
shmemx_uint64_atomic_fetch_mul
shmemx_size_atomic_fetch_mul
shmemx_ptrdiff_atomic_fetch_mul
shmemx_ctx_float_atomic_fetch_mul
shmemx_ctx_double_atomic_fetch_mul
shmemx_ctx_int8_atomic_fetch_mul
shmemx_ctx_int16_atomic_fetch_mul
shmemx_ctx_uint8_atomic_fetch_mul
shmemx_ctx_uint16_atomic_fetch_mul
shmemx_ctx_int_atomic_fetch_mul
shmemx_ctx_long_atomic_fetch_mul
shmemx_ctx_longlong_atomic_fetch_mul
shmemx_ctx_uint_atomic_fetch_mul
shmemx_ctx_ulong_atomic_fetch_mul
shmemx_ctx_ulonglong_atomic_fetch_mul
shmemx_ctx_int32_atomic_fetch_mul
shmemx_ctx_int64_atomic_fetch_mul
shmemx_ctx_uint32_atomic_fetch_mul
shmemx_ctx_uint64_atomic_fetch_mul
shmemx_ctx_size_atomic_fetch_mul
shmemx_ctx_ptrdiff_atomic_fetch_mul
shmemx_float_atomic_fetch_mul_nbi
shmemx_double_atomic_fetch_mul_nbi
shmemx_int8_atomic_fetch_mul_nbi
shmemx_int16_atomic_fetch_mul_nbi
shmemx_uint8_atomic_fetch_mul_nbi
shmemx_uint16_atomic_fetch_mul_nbi
shmemx_int_atomic_fetch_mul_nbi
shmemx_long_atomic_fetch_mul_nbi
shmemx_longlong_atomic_fetch_mul_nbi
shmemx_uint_atomic_fetch_mul_nbi
shmemx_ulong_atomic_fetch_mul_nbi
shmemx_ulonglong_atomic_fetch_mul_nbi
shmemx_int32_atomic_fetch_mul_nbi
shmemx_int64_atomic_fetch_mul_nbi
shmemx_uint32_atomic_fetch_mul_nbi
shmemx_uint64_atomic_fetch_mul_nbi
shmemx_size_atomic_fetch_mul_nbi
shmemx_ptrdiff_atomic_fetch_mul_nbi
shmemx_ctx_float_atomic_fetch_mul_nbi
shmemx_ctx_double_atomic_fetch_mul_nbi
shmemx_ctx_int8_atomic_fetch_mul_nbi
shmemx_ctx_int16_atomic_fetch_mul_nbi
shmemx_ctx_uint8_atomic_fetch_mul_nbi
shmemx_ctx_uint16_atomic_fetch_mul_nbi
shmemx_ctx_int_atomic_fetch_mul_nbi
shmemx_ctx_long_atomic_fetch_mul_nbi
shmemx_ctx_longlong_atomic_fetch_mul_nbi
shmemx_ctx_uint_atomic_fetch_mul_nbi
shmemx_ctx_ulong_atomic_fetch_mul_nbi
shmemx_ctx_ulonglong_atomic_fetch_mul_nbi
shmemx_ctx_int32_atomic_fetch_mul_nbi
shmemx_ctx_int64_atomic_fetch_mul_nbi
shmemx_ctx_uint32_atomic_fetch_mul_nbi
shmemx_ctx_uint64_atomic_fetch_mul_nbi
shmemx_ctx_size_atomic_fetch_mul_nbi
shmemx_ctx_ptrdiff_atomic_fetch_mul_nbi
shmemx_float_atomic_min
shmemx_double_atomic_min
shmemx_int8_atomic_min
shmemx_int16_atomic_min
shmemx_uint8_atomic_min
shmemx_uint16_atomic_min
shmemx_int_atomic_min
shmemx_long_atomic_min
shmemx_longlong_atomic_min
shmemx_uint_atomic_min
shmemx_ulong_atomic_min
shmemx_ulonglong_atomic_min
shmemx_int32_atomic_min
shmemx_int64_atomic_min
shmemx_uint32_atomic_min
shmemx_uint64_atomic_min
shmemx_size_atomic_min
shmemx_ptrdiff_atomic_min
shmemx_ctx_float_atomic_min
shmemx_ctx_double_atomic_min
shmemx_ctx_int8_atomic_min
shmemx_ctx_int16_atomic_min
shmemx_ctx_uint8_atomic_min
shmemx_ctx_uint16_atomic_min
shmemx_ctx_int_atomic_min
shmemx_ctx_long_atomic_min
shmemx_ctx_longlong_atomic_min
shmemx_ctx_uint_atomic_min
shmemx_ctx_ulong_atomic_min
shmemx_ctx_ulonglong_atomic_min
shmemx_ctx_int32_atomic_min
shmemx_ctx_int64_atomic_min
shmemx_ctx_uint32_atomic_min
shmemx_ctx_uint64_atomic_min
shmemx_ctx_size_atomic_min
shmemx_ctx_ptrdiff_atomic_min
shmemx_float_atomic_fetch_min
shmemx_double_atomic_fetch_min
shmemx_int8_atomic_fetch_min
shmemx_int16_atomic_fetch_min
shmemx_uint8_atomic_fetch_min
shmemx_uint16_atomic_fetch_min
shmemx_int_atomic_fetch_min
shmemx_long_atomic_fetch_min
shmemx_longlong_atomic_fetch_min
shmemx_uint_atomic_fetch_min
shmemx_ulong_atomic_fetch_min
shmemx_ulonglong_atomic_fetch_min
shmemx_int32_atomic_fetch_min
shmemx_int64_atomic_fetch_min
shmemx_uint32_atomic_fetch_min
shmemx_uint64_atomic_fetch_min
shmemx_size_atomic_fetch_min
shmemx_ptrdiff_atomic_fetch_min
shmemx_ctx_float_atomic_fetch_min
shmemx_ctx_double_atomic_fetch_min
shmemx_ctx_int8_atomic_fetch_min
shmemx_ctx_int16_atomic_fetch_min
shmemx_ctx_uint8_atomic_fetch_min
shmemx_ctx_uint16_atomic_fetch_min
shmemx_ctx_int_atomic_fetch_min
shmemx_ctx_long_atomic_fetch_min
shmemx_ctx_longlong_atomic_fetch_min
shmemx_ctx_uint_atomic_fetch_min
shmemx_ctx_ulong_atomic_fetch_min
shmemx_ctx_ulonglong_atomic_fetch_min
shmemx_ctx_int32_atomic_fetch_min
shmemx_ctx_int64_atomic_fetch_min
shmemx_ctx_uint32_atomic_fetch_min
shmemx_ctx_uint64_atomic_fetch_min
shmemx_ctx_size_atomic_fetch_min
shmemx_ctx_ptrdiff_atomic_fetch_min
shmemx_float_atomic_fetch_min_nbi
shmemx_double_atomic_fetch_min_nbi
shmemx_int8_atomic_fetch_min_nbi
shmemx_int16_atomic_fetch_min_nbi
shmemx_uint8_atomic_fetch_min_nbi
shmemx_uint16_atomic_fetch_min_nbi
shmemx_int_atomic_fetch_min_nbi
shmemx_long_atomic_fetch_min_nbi
shmemx_longlong_atomic_fetch_min_nbi
shmemx_uint_atomic_fetch_min_nbi
shmemx_ulong_atomic_fetch_min_nbi
shmemx_ulonglong_atomic_fetch_min_nbi
shmemx_int32_atomic_fetch_min_nbi
shmemx_int64_atomic_fetch_min_nbi
shmemx_uint32_atomic_fetch_min_nbi
shmemx_uint64_atomic_fetch_min_nbi
shmemx_size_atomic_fetch_min_nbi
shmemx_ptrdiff_atomic_fetch_min_nbi
shmemx_ctx_float_atomic_fetch_min_nbi
shmemx_ctx_double_atomic_fetch_min_nbi
shmemx_ctx_int8_atomic_fetch_min_nbi
shmemx_ctx_int16_atomic_fetch_min_nbi
shmemx_ctx_uint8_atomic_fetch_min_nbi
shmemx_ctx_uint16_atomic_fetch_min_nbi
shmemx_ctx_int_atomic_fetch_min_nbi
shmemx_ctx_long_atomic_fetch_min_nbi
shmemx_ctx_longlong_atomic_fetch_min_nbi
shmemx_ctx_uint_atomic_fetch_min_nbi
shmemx_ctx_ulong_atomic_fetch_min_nbi
shmemx_ctx_ulonglong_atomic_fetch_min_nbi
shmemx_ctx_int32_atomic_fetch_min_nbi
shmemx_ctx_int64_atomic_fetch_min_nbi
shmemx_ctx_uint32_atomic_fetch_min_nbi
shmemx_ctx_uint64_atomic_fetch_min_nbi
shmemx_ctx_size_atomic_fetch_min_nbi
shmemx_ctx_ptrdiff_atomic_fetch_min_nbi
shmemx_float_atomic_max
shmemx_double_atomic_max
shmemx_int8_atomic_max
shmemx_int16_atomic_max
shmemx_uint8_atomic_max
shmemx_uint16_atomic_max
shmemx_int_atomic_max
shmemx_long_atomic_max
shmemx_longlong_atomic_max
shmemx_uint_atomic_max
shmemx_ulong_atomic_max
shmemx_ulonglong_atomic_max
shmemx_int32_atomic_max
shmemx_int64_atomic_max
shmemx_uint32_atomic_max
shmemx_uint64_atomic_max
shmemx_size_atomic_max
shmemx_ptrdiff_atomic_max
shmemx_ctx_float_atomic_max
shmemx_ctx_double_atomic_max
shmemx_ctx_int8_atomic_max
shmemx_ctx_int16_atomic_max
shmemx_ctx_uint8_atomic_max
shmemx_ctx_uint16_atomic_max
shmemx_ctx_int_atomic_max
shmemx_ctx_long_atomic_max
shmemx_ctx_longlong_atomic_max
shmemx_ctx_uint_atomic_max
shmemx_ctx_ulong_atomic_max
shmemx_ctx_ulonglong_atomic_max
shmemx_ctx_int32_atomic_max
shmemx_ctx_int64_atomic_max
shmemx_ctx_uint32_atomic_max
shmemx_ctx_uint64_atomic_max
shmemx_ctx_size_atomic_max
shmemx_ctx_ptrdiff_atomic_max
shmemx_float_atomic_fetch_max
shmemx_double_atomic_fetch_max
shmemx_int8_atomic_fetch_max
shmemx_int16_atomic_fetch_max
shmemx_uint8_atomic_fetch_max
shmemx_uint16_atomic_fetch_max
shmemx_int_atomic_fetch_max
shmemx_long_atomic_fetch_max
shmemx_longlong_atomic_fetch_max
shmemx_uint_atomic_fetch_max
shmemx_ulong_atomic_fetch_max
shmemx_ulonglong_atomic_fetch_max
shmemx_int32_atomic_fetch_max
shmemx_int64_atomic_fetch_max
shmemx_uint32_atomic_fetch_max
shmemx_uint64_atomic_fetch_max
shmemx_size_atomic_fetch_max
shmemx_ptrdiff_atomic_fetch_max
shmemx_ctx_float_atomic_fetch_max
shmemx_ctx_double_atomic_fetch_max
shmemx_ctx_int8_atomic_fetch_max
shmemx_ctx_int16_atomic_fetch_max
shmemx_ctx_uint8_atomic_fetch_max
shmemx_ctx_uint16_atomic_fetch_max
shmemx_ctx_int_atomic_fetch_max
shmemx_ctx_long_atomic_fetch_max
shmemx_ctx_longlong_atomic_fetch_max
shmemx_ctx_uint_atomic_fetch_max
shmemx_ctx_ulong_atomic_fetch_max
shmemx_ctx_ulonglong_atomic_fetch_max
shmemx_ctx_int32_atomic_fetch_max
shmemx_ctx_int64_atomic_fetch_max
shmemx_ctx_uint32_atomic_fetch_max
shmemx_ctx_uint64_atomic_fetch_max
shmemx_ctx_size_atomic_fetch_max
shmemx_ctx_ptrdiff_atomic_fetch_max
shmemx_float_atomic_fetch_max_nbi
shmemx_double_atomic_fetch_max_nbi
shmemx_int8_atomic_fetch_max_nbi
shmemx_int16_atomic_fetch_max_nbi
shmemx_uint8_atomic_fetch_max_nbi
shmemx_uint16_atomic_fetch_max_nbi
shmemx_int_atomic_fetch_max_nbi
shmemx_long_atomic_fetch_max_nbi
shmemx_longlong_atomic_fetch_max_nbi
shmemx_uint_atomic_fetch_max_nbi
shmemx_ulong_atomic_fetch_max_nbi
shmemx_ulonglong_atomic_fetch_max_nbi
shmemx_int32_atomic_fetch_max_nbi
shmemx_int64_atomic_fetch_max_nbi
shmemx_uint32_atomic_fetch_max_nbi
shmemx_uint64_atomic_fetch_max_nbi
shmemx_size_atomic_fetch_max_nbi
shmemx_ptrdiff_atomic_fetch_max_nbi
shmemx_ctx_float_atomic_fetch_max_nbi
shmemx_ctx_double_atomic_fetch_max_nbi
shmemx_ctx_int8_atomic_fetch_max_nbi
shmemx_ctx_int16_atomic_fetch_max_nbi
shmemx_ctx_uint8_atomic_fetch_max_nbi
shmemx_ctx_uint16_atomic_fetch_max_nbi
shmemx_ctx_int_atomic_fetch_max_nbi
shmemx_ctx_long_atomic_fetch_max_nbi
shmemx_ctx_longlong_atomic_fetch_max_nbi
shmemx_ctx_uint_atomic_fetch_max_nbi
shmemx_ctx_ulong_atomic_fetch_max_nbi
shmemx_ctx_ulonglong_atomic_fetch_max_nbi
shmemx_ctx_int32_atomic_fetch_max_nbi
shmemx_ctx_int64_atomic_fetch_max_nbi
shmemx_ctx_uint32_atomic_fetch_max_nbi
shmemx_ctx_uint64_atomic_fetch_max_nbi
shmemx_ctx_size_atomic_fetch_max_nbi
shmemx_ctx_ptrdiff_atomic_fetch_max_nbi
shmem_swap
shmem_short_wait_until
shmem_ushort_wait_until
shmem_int_wait_until
shmem_long_wait_until
shmem_longlong_wait_until
shmem_uint_wait_until
shmem_ulong_wait_until
shmem_ulonglong_wait_until
shmem_int32_wait_until
shmem_int64_wait_until
shmem_uint32_wait_until
shmem_uint64_wait_until
shmem_size_wait_until
shmem_ptrdiff_wait_until
shmem_short_test
shmem_ushort_test
shmem_int_test
shmem_long_test
shmem_longlong_test
shmem_uint_test
shmem_ulong_test
shmem_ulonglong_test
shmem_int32_test
shmem_int64_test
shmem_uint32_test
shmem_uint64_test
shmem_size_test
shmem_ptrdiff_test
shmem_wait_until
shmem_short_wait
shmem_ushort_wait
shmem_int_wait
shmem_long_wait
shmem_longlong_wait
shmem_uint_wait
shmem_ulong_wait
shmem_ulonglong_wait
shmem_int32_wait
shmem_int64_wait
shmem_uint32_wait
shmem_uint64_wait
shmem_size_wait
shmem_ptrdiff_wait
shmem_wait
shmem_signal_wait_until
shmem_signal_fetch
shmem_short_wait_until_all
shmem_ushort_wait_until_all
shmem_int_wait_until_all
shmem_long_wait_until_all
shmem_longlong_wait_until_all
shmem_uint_wait_until_all
shmem_ulong_wait_until_all
shmem_ulonglong_wait_until_all
shmem_int32_wait_until_all
shmem_int64_wait_until_all
shmem_uint32_wait_until_all
shmem_uint64_wait_until_all
shmem_size_wait_until_all
shmem_ptrdiff_wait_until_all
shmem_short_wait_until_all_vector
shmem_ushort_wait_until_all_vector
shmem_int_wait_until_all_vector
shmem_long_wait_until_all_vector
shmem_longlong_wait_until_all_vector
shmem_uint_wait_until_all_vector
shmem_ulong_wait_until_all_vector
shmem_ulonglong_wait_until_all_vector
shmem_int32_wait_until_all_vector
shmem_int64_wait_until_all_vector
shmem_uint32_wait_until_all_vector
shmem_uint64_wait_until_all_vector
shmem_size_wait_until_all_vector
shmem_ptrdiff_wait_until_all_vector
shmem_short_wait_until_any
shmem_ushort_wait_until_any
shmem_int_wait_until_any
shmem_long_wait_until_any
shmem_longlong_wait_until_any
shmem_uint_wait_until_any
shmem_ulong_wait_until_any
shmem_ulonglong_wait_until_any
shmem_int32_wait_until_any
shmem_int64_wait_until_any
shmem_uint32_wait_until_any
shmem_uint64_wait_until_any
shmem_size_wait_until_any
shmem_ptrdiff_wait_until_any
shmem_short_wait_until_any_vector
shmem_ushort_wait_until_any_vector
shmem_int_wait_until_any_vector
shmem_long_wait_until_any_vector
shmem_longlong_wait_until_any_vector
shmem_uint_wait_until_any_vector
shmem_ulong_wait_until_any_vector
shmem_ulonglong_wait_until_any_vector
shmem_int32_wait_until_any_vector
shmem_int64_wait_until_any_vector
shmem_uint32_wait_until_any_vector
shmem_uint64_wait_until_any_vector
shmem_size_wait_until_any_vector
shmem_ptrdiff_wait_until_any_vector
shmem_short_wait_until_some
shmem_ushort_wait_until_some
shmem_int_wait_until_some
shmem_long_wait_until_some
shmem_longlong_wait_until_some
shmem_uint_wait_until_some
shmem_ulong_wait_until_some
shmem_ulonglong_wait_until_some
shmem_int32_wait_until_some
shmem_int64_wait_until_some
shmem_uint32_wait_until_some
shmem_uint64_wait_until_some
shmem_size_wait_until_some
shmem_ptrdiff_wait_until_some
shmem_short_wait_until_some_vector
shmem_ushort_wait_until_some_vector
shmem_int_wait_until_some_vector
shmem_long_wait_until_some_vector
shmem_longlong_wait_until_some_vector
shmem_uint_wait_until_some_vector
shmem_ulong_wait_until_some_vector
shmem_ulonglong_wait_until_some_vector
shmem_int32_wait_until_some_vector
shmem_int64_wait_until_some_vector
shmem_uint32_wait_until_some_vector
shmem_uint64_wait_until_some_vector
shmem_size_wait_until_some_vector
shmem_ptrdiff_wait_until_some_vector
shmem_short_test_all
shmem_ushort_test_all
shmem_int_test_all
shmem_long_test_all
shmem_longlong_test_all
shmem_uint_test_all
shmem_ulong_test_all
shmem_ulonglong_test_all
shmem_int32_test_all
shmem_int64_test_all
shmem_uint32_test_all
shmem_uint64_test_all
shmem_size_test_all
shmem_ptrdiff_test_all
shmem_short_test_all_vector
shmem_ushort_test_all_vector
shmem_int_test_all_vector
shmem_long_test_all_vector
shmem_longlong_test_all_vector
shmem_uint_test_all_vector
shmem_ulong_test_all_vector
shmem_ulonglong_test_all_vector
shmem_int32_test_all_vector
shmem_int64_test_all_vector
shmem_uint32_test_all_vector
shmem_uint64_test_all_vector
shmem_size_test_all_vector
shmem_ptrdiff_test_all_vector
shmem_short_test_any
shmem_ushort_test_any
shmem_int_test_any
shmem_long_test_any
shmem_longlong_test_any
shmem_uint_test_any
shmem_ulong_test_any
shmem_ulonglong_test_any
shmem_int32_test_any
shmem_int64_test_any
shmem_uint32_test_any
shmem_uint64_test_any
shmem_size_test_any
shmem_ptrdiff_test_any
shmem_short_test_any_vector
shmem_ushort_test_any_vector
shmem_int_test_any_vector
shmem_long_test_any_vector
shmem_longlong_test_any_vector
shmem_uint_test_any_vector
shmem_ulong_test_any_vector
shmem_ulonglong_test_any_vector
shmem_int32_test_any_vector
shmem_int64_test_any_vector
shmem_uint32_test_any_vector
shmem_uint64_test_any_vector
shmem_size_test_any_vector
shmem_ptrdiff_test_any_vector
shmem_short_test_some
shmem_ushort_test_some
shmem_int_test_some
shmem_long_test_some
shmem_longlong_test_some
shmem_uint_test_some
shmem_ulong_test_some
shmem_ulonglong_test_some
shmem_int32_test_some
shmem_int64_test_some
shmem_uint32_test_some
shmem_uint64_test_some
shmem_size_test_some
shmem_ptrdiff_test_some
shmem_short_test_some_vector
shmem_ushort_test_some_vector
shmem_int_test_some_vector
shmem_long_test_some_vector
shmem_longlong_test_some_vector
shmem_uint_test_some_vector
shmem_ulong_test_some_vector
shmem_ulonglong_test_some_vector
shmem_int32_test_some_vector
shmem_int64_test_some_vector
shmem_uint32_test_some_vector
shmem_uint64_test_some_vector
shmem_size_test_some_vector
shmem_ptrdiff_test_some_vector
shmem_barrier_all
shmem_sync_all
shmem_team_sync
shmem_barrier
shmem_sync
shmem_float_broadcast
shmem_double_broadcast
shmem_longdouble_broadcast
shmem_char_broadcast
shmem_schar_broadcast
shmem_short_broadcast
shmem_int_broadcast
shmem_long_broadcast
shmem_longlong_broadcast
shmem_uchar_broadcast
shmem_ushort_broadcast
shmem_uint_broadcast
shmem_ulong_broadcast
shmem_ulonglong_broadcast
shmem_int8_broadcast
shmem_int16_broadcast
shmem_int32_broadcast
shmem_int64_broadcast
shmem_uint8_broadcast
shmem_uint16_broadcast
shmem_uint32_broadcast
shmem_uint64_broadcast
shmem_size_broadcast
shmem_ptrdiff_broadcast
shmem_broadcastmem
shmem_broadcast32
shmem_broadcast64
shmem_float_collect
shmem_double_collect
shmem_longdouble_collect
shmem_char_collect
shmem_schar_collect
shmem_short_collect
shmem_int_collect
shmem_long_collect
shmem_longlong_collect
shmem_uchar_collect
shmem_ushort_collect
shmem_uint_collect
shmem_ulong_collect
shmem_ulonglong_collect
shmem_int8_collect
shmem_int16_collect
shmem_int32_collect
shmem_int64_collect
shmem_uint8_collect
shmem_uint16_collect
shmem_uint32_collect
shmem_uint64_collect
shmem_size_collect
shmem_ptrdiff_collect
shmem_collectmem
shmem_collect32
shmem_collect64
shmem_float_fcollect
shmem_double_fcollect
shmem_longdouble_fcollect
shmem_char_fcollect
shmem_schar_fcollect
shmem_short_fcollect
shmem_int_fcollect
shmem_long_fcollect
shmem_longlong_fcollect
shmem_uchar_fcollect
shmem_ushort_fcollect
shmem_uint_fcollect
shmem_ulong_fcollect
shmem_ulonglong_fcollect
shmem_int8_fcollect
shmem_int16_fcollect
shmem_int32_fcollect
shmem_int64_fcollect
shmem_uint8_fcollect
shmem_uint16_fcollect
shmem_uint32_fcollect
shmem_uint64_fcollect
shmem_size_fcollect
shmem_ptrdiff_fcollect
shmem_fcollectmem
shmem_fcollect32
shmem_fcollect64
shmem_float_alltoall
shmem_double_alltoall
shmem_longdouble_alltoall
shmem_char_alltoall
shmem_schar_alltoall
shmem_short_alltoall
shmem_int_alltoall
shmem_long_alltoall
shmem_longlong_alltoall
shmem_uchar_alltoall
shmem_ushort_alltoall
shmem_uint_alltoall
shmem_ulong_alltoall
shmem_ulonglong_alltoall
shmem_int8_alltoall
shmem_int16_alltoall
shmem_int32_alltoall
shmem_int64_alltoall
shmem_uint8_alltoall
shmem_uint16_alltoall
shmem_uint32_alltoall
shmem_uint64_alltoall
shmem_size_alltoall
shmem_ptrdiff_alltoall
shmem_alltoallmem
shmem_alltoall32
shmem_alltoall64
shmem_float_alltoalls
shmem_double_alltoalls
shmem_longdouble_alltoalls
shmem_char_alltoalls
shmem_schar_alltoalls
shmem_short_alltoalls
shmem_int_alltoalls
shmem_long_alltoalls
shmem_longlong_alltoalls
shmem_uchar_alltoalls
shmem_ushort_alltoalls
shmem_uint_alltoalls
shmem_ulong_alltoalls
shmem_ulonglong_alltoalls
shmem_int8_alltoalls
shmem_int16_alltoalls
shmem_int32_alltoalls
shmem_int64_alltoalls
shmem_uint8_alltoalls
shmem_uint16_alltoalls
shmem_uint32_alltoalls
shmem_uint64_alltoalls
shmem_size_alltoalls
shmem_ptrdiff_alltoalls
shmem_alltoallsmem
shmem_alltoalls32
shmem_alltoalls64
shmem_uchar_and_reduce
shmem_ushort_and_reduce
shmem_uint_and_reduce
shmem_ulong_and_reduce
shmem_ulonglong_and_reduce
shmem_int8_and_reduce
shmem_int16_and_reduce
shmem_int32_and_reduce
shmem_int64_and_reduce
shmem_uint8_and_reduce
shmem_uint16_and_reduce
shmem_uint32_and_reduce
shmem_uint64_and_reduce
shmem_size_and_reduce
shmem_int_and_reduce
shmem_long_and_reduce
shmem_longlong_and_reduce
shmem_short_and_to_all
shmem_int_and_to_all
shmem_long_and_to_all
shmem_longlong_and_to_all
shmem_uchar_or_reduce
shmem_ushort_or_reduce
shmem_uint_or_reduce
shmem_ulong_or_reduce
shmem_ulonglong_or_reduce
shmem_int8_or_reduce
shmem_int16_or_reduce
shmem_int32_or_reduce
shmem_int64_or_reduce
shmem_uint8_or_reduce
shmem_uint16_or_reduce
shmem_uint32_or_reduce
shmem_uint64_or_reduce
shmem_size_or_reduce
shmem_int_or_reduce
shmem_long_or_reduce
shmem_longlong_or_reduce
shmem_short_or_to_all
shmem_int_or_to_all
shmem_long_or_to_all
shmem_longlong_or_to_all
shmem_uchar_xor_reduce
shmem_ushort_xor_reduce
shmem_uint_xor_reduce
shmem_ulong_xor_reduce
shmem_ulonglong_xor_reduce
shmem_int8_xor_reduce
shmem_int16_xor_reduce
shmem_int32_xor_reduce
shmem_int64_xor_reduce
shmem_uint8_xor_reduce
shmem_uint16_xor_reduce
shmem_uint32_xor_reduce
shmem_uint64_xor_reduce
shmem_size_xor_reduce
shmem_int_xor_reduce
shmem_long_xor_reduce
shmem_longlong_xor_reduce
shmem_short_xor_to_all
shmem_int_xor_to_all
shmem_long_xor_to_all
shmem_longlong_xor_to_all
shmem_char_max_reduce
shmem_schar_max_reduce
shmem_short_max_reduce
shmem_int_max_reduce
shmem_long_max_reduce
shmem_longlong_max_reduce
shmem_uchar_max_reduce
shmem_ushort_max_reduce
shmem_uint_max_reduce
shmem_ulong_max_reduce
shmem_ulonglong_max_reduce
shmem_int8_max_reduce
shmem_int16_max_reduce
shmem_int32_max_reduce
shmem_int64_max_reduce
shmem_uint8_max_reduce
shmem_uint16_max_reduce
shmem_uint32_max_reduce
shmem_uint64_max_reduce
shmem_size_max_reduce
shmem_ptrdiff_max_reduce
shmem_float_max_reduce
shmem_double_max_reduce
shmem_short_max_to_all
shmem_int_max_to_all
shmem_long_max_to_all
shmem_longlong_max_to_all
shmem_float_max_to_all
shmem_double_max_to_all
shmem_longdouble_max_reduce
shmem_longdouble_max_to_all
shmemx_half_max_reduce
shmemx_bfloat16_max_reduce
shmem_char_min_reduce
shmem_schar_min_reduce
shmem_short_min_reduce
shmem_int_min_reduce
shmem_long_min_reduce
shmem_longlong_min_reduce
shmem_uchar_min_reduce
shmem_ushort_min_reduce
shmem_uint_min_reduce
shmem_ulong_min_reduce
shmem_ulonglong_min_reduce
shmem_int8_min_reduce
shmem_int16_min_reduce
shmem_int32_min_reduce
shmem_int64_min_reduce
shmem_uint8_min_reduce
shmem_uint16_min_reduce
shmem_uint32_min_reduce
shmem_uint64_min_reduce
shmem_size_min_reduce
shmem_ptrdiff_min_reduce
shmem_float_min_reduce
shmem_double_min_reduce
shmem_short_min_to_all
shmem_int_min_to_all
shmem_long_min_to_all
shmem_longlong_min_to_all
shmem_float_min_to_all
shmem_double_min_to_all
shmem_longdouble_min_reduce
shmem_longdouble_min_to_all
shmemx_half_min_reduce
shmemx_bfloat16_min_reduce
shmem_char_sum_reduce
shmem_schar_sum_reduce
shmem_short_sum_reduce
shmem_int_sum_reduce
shmem_long_sum_reduce
shmem_longlong_sum_reduce
shmem_uchar_sum_reduce
shmem_ushort_sum_reduce
shmem_uint_sum_reduce
shmem_ulong_sum_reduce
shmem_ulonglong_sum_reduce
shmem_int8_sum_reduce
shmem_int16_sum_reduce
shmem_int32_sum_reduce
shmem_int64_sum_reduce
shmem_uint8_sum_reduce
shmem_uint16_sum_reduce
shmem_uint32_sum_reduce
shmem_uint64_sum_reduce
shmem_size_sum_reduce
shmem_ptrdiff_sum_reduce
shmem_float_sum_reduce
shmem_double_sum_reduce
shmem_complexf_sum_reduce
shmem_complexd_sum_reduce
shmem_char_sum_inscan
shmem_schar_sum_inscan
shmem_short_sum_inscan
shmem_int_sum_inscan
shmem_long_sum_inscan
shmem_longlong_sum_inscan
shmem_uchar_sum_inscan
shmem_ushort_sum_inscan
shmem_uint_sum_inscan
shmem_ulong_sum_inscan
shmem_ulonglong_sum_inscan
shmem_int8_sum_inscan
shmem_int16_sum_inscan
shmem_int32_sum_inscan
shmem_int64_sum_inscan
shmem_uint8_sum_inscan
shmem_uint16_sum_inscan
shmem_uint32_sum_inscan
shmem_uint64_sum_inscan
shmem_size_sum_inscan
shmem_ptrdiff_sum_inscan
shmem_float_sum_inscan
shmem_double_sum_inscan
shmem_complexf_sum_inscan
shmem_complexd_sum_inscan
shmem_char_sum_exscan
shmem_schar_sum_exscan
shmem_short_sum_exscan
shmem_int_sum_exscan
shmem_long_sum_exscan
shmem_longlong_sum_exscan
shmem_uchar_sum_exscan
shmem_ushort_sum_exscan
shmem_uint_sum_exscan
shmem_ulong_sum_exscan
shmem_ulonglong_sum_exscan
shmem_int8_sum_exscan
shmem_int16_sum_exscan
shmem_int32_sum_exscan
shmem_int64_sum_exscan
shmem_uint8_sum_exscan
shmem_uint16_sum_exscan
shmem_uint32_sum_exscan
shmem_uint64_sum_exscan
shmem_size_sum_exscan
shmem_ptrdiff_sum_exscan
shmem_float_sum_exscan
shmem_double_sum_exscan
shmem_complexf_sum_exscan
shmem_complexd_sum_exscan
shmem_short_sum_to_all
shmem_int_sum_to_all
shmem_long_sum_to_all
shmem_longlong_sum_to_all
shmem_float_sum_to_all
shmem_double_sum_to_all
shmem_complexf_sum_to_all
shmem_complexd_sum_to_all
shmem_longdouble_sum_reduce
shmem_longdouble_sum_inscan
shmem_longdouble_sum_exscan
shmem_longdouble_sum_to_all
shmemx_half_sum_reduce
shmemx_bfloat16_sum_reduce
shmemx_half_sum_inscan
shmemx_bfloat16_sum_inscan
shmemx_half_sum_exscan
shmemx_bfloat16_sum_exscan
shmem_char_prod_reduce
shmem_schar_prod_reduce
shmem_short_prod_reduce
shmem_int_prod_reduce
shmem_long_prod_reduce
shmem_longlong_prod_reduce
shmem_uchar_prod_reduce
shmem_ushort_prod_reduce
shmem_uint_prod_reduce
shmem_ulong_prod_reduce
shmem_ulonglong_prod_reduce
shmem_int8_prod_reduce
shmem_int16_prod_reduce
shmem_int32_prod_reduce
shmem_int64_prod_reduce
shmem_uint8_prod_reduce
shmem_uint16_prod_reduce
shmem_uint32_prod_reduce
shmem_uint64_prod_reduce
shmem_size_prod_reduce
shmem_ptrdiff_prod_reduce
shmem_float_prod_reduce
shmem_double_prod_reduce
shmem_complexf_prod_reduce
shmem_complexd_prod_reduce
shmem_short_prod_to_all
shmem_int_prod_to_all
shmem_long_prod_to_all
shmem_longlong_prod_to_all
shmem_float_prod_to_all
shmem_double_prod_to_all
shmem_complexf_prod_to_all
shmem_complexd_prod_to_all
shmem_longdouble_prod_reduce
shmem_longdouble_prod_to_all
shmemx_half_prod_reduce
shmemx_bfloat16_prod_reduce
}
