#include "fuzzers/programs/intrinsics/families.h"

namespace lanefuzz::programs {
namespace {

constexpr llvm::StringRef any = "*";
constexpr llvm::StringRef from9 = "gfx{9,1}*";
constexpr llvm::StringRef from10 = "gfx1???";
constexpr llvm::StringRef from11 = "gfx1[12]??";
constexpr llvm::StringRef before1250 = "gfx{8??,9??,1[01]??,120?}";
constexpr llvm::StringRef graphics = "gfx{8??,90[02469c],1[01]??,120?}";
constexpr llvm::StringRef floats = "float|half|double";
constexpr llvm::StringRef words = "i32|i32|float|i64|<2 x i16>|<2 x half>|double|i16|<3 x i32>";
constexpr llvm::StringRef bufferData =
    "i32|float|i8|i16|half|<2 x half>|<2 x i32>|<3 x float>|<4 x i32>|<4 x i16>|i64";
constexpr llvm::StringRef texels =
    "<4 x float>;float|<2 x float>;float|float;float|<3 x float>;float|<4 x half>;float";

// clang-format off
constexpr IntrinsicFamily runnable[] = {
    {"{s,u}bfe", any, "i32", "_ <32 <32"},
    {"{s,u}bfe", any, "i32", "_ 31 31"},
    {"{perm,alignbyte,lerp}"},
    {"perm"},
    {"{sad.u8,sad.u16,sad.hi.u8,msad.u8}"},
    {"mul.{i,u}24", any, "i32"},
    {"mulhi.{i,u}24"},
    {"sffbh", any, "i32"},
    {"cvt.{pk.i16,pk.u16,pkrtz}"},
    {"fmed3", from9, "float|half"},
    {"{fract,frexp.mant}", any, floats},
    {"frexp.exp", any, "i32;float|i32;double|i16;half"},
    {"class", any, floats},
    {"fmul.legacy", before1250},
    {"{s,u}dot{2,4,8}", "gfx{906,908,90a,942,950,103?}"},
    {"udot{4,8}", "gfx{11??,120?}"},
    {"bitop3", "gfx{950,125?}", "i32|i32|i16", "_ _ _ 255"},
    {"mbcnt.{lo,hi}"},
};

constexpr IntrinsicFamily compileOnly[] = {
    {"{rcp,rsq,sqrt}", any, floats},
    {"{sin,cos,log,exp2}", any, "float|half"},
    {"{div.fixup,div.fmas,div.scale}", any, "float|double"},
    {"{trig.preop,rsq.clamp}", any, "double"},
    {"{cube*,fdiv.fast,cvt.pknorm.?16,cvt.pk.u8.f32,cvt.off.f32.i4}", before1250},
    {"{qsad.pk.u16.u8,mqsad.*}", before1250},
    {"fma.legacy", "gfx{103?,11??,120?}"},
    {"fdot2", "gfx{906,908,90a,942,950,103?,11??,120?}"},
    {"{fdot2.f16.f16,fdot2.bf16.bf16,fdot2.f32.bf16,sudot?}", "gfx{11??,120?}"},
    {"dot4.f32.*", "gfx120?"},
    {"cvt.{f32.??8,pk.f32.??8,pk.??8.f32}", "gfx{942,950,120?}"},
    {"cvt.sr.??8.f32", "gfx{942,950,120?}", "", "_ _ _ 3"},
    {"cvt.scalef32.{pk.f32.???,f32.???,pk.???.f32,pk.*f16.???,pk.???.*f16,pk32.*,2xpk16.*}", "gfx950"},
    {"{ashr.pk.?8.i32,cvt.sr.*f16.f32,permlane??.swap,fdot2c.f32.bf16}", "gfx950"},
    {"prng.b32", "gfx{950,125?}"},
    {"{cvt.scale.pk*,cvt.scalef32.pk8.*,cvt.pk.f16.??8,cvt.pk.??8.f16,sat.pk4.*,perm.pk16.*}", "gfx125?"},
    {"tanh", "gfx125?", "float|half"},
    {"add.{min,max}.?32", "gfx125?"},

    {"mfma.f32.*x[1248]f{16,32}", "gfx{908,90a,942,950}"},
    {"mfma.{f32.*bf16.1k,f64.*}", "gfx{90a,942,950}"},
    {"mfma.f32.*.??8.??8", "gfx{942,950}"},
    {"mfma.{f32.16x16x32.*f16,f32.32x32x16.*f16,i32.16x16x64.i8,i32.32x32x32.i8}", "gfx950"},
    {"mfma.scale.*", "gfx950", "<8 x i32>"},
    {"smfmac.{f32.16x16x32.*,f32.32x32x16.*,i32.16x16x64.i8,i32.32x32x32.i8}", "gfx{942,950}"},
    {"smfmac.*", "gfx950"},
    {"wmma.f32.16x16x16.f16", "gfx11??", "<8 x float>;<16 x half>", "", 32},
    {"wmma.f32.16x16x16.f16", "gfx11??", "<4 x float>;<16 x half>", "", 64},
    {"wmma.f16.16x16x16.f16{,.tied}", "gfx11??", "<16 x half>", "", 32},
    {"wmma.i32.16x16x16.iu8", "gfx11??", "<8 x i32>;<4 x i32>", "", 32},
    {"wmma.f32.16x16x16.f16", "gfx120?", "<8 x float>;<8 x half>", "", 32},
    {"wmma.f32.16x16x16.f16", "gfx120?", "<4 x float>;<4 x half>", "", 64},
    {"wmma.f32.16x16x16.??8.??8", "gfx120?", "<8 x float>;<2 x i32>", "", 32},
    {"swmmac.f32.16x16x32.f16", "gfx120?", "<8 x float>;<8 x half>;<16 x half>;i16", "", 32},
    {"wmma.f32.16x16x32.f16", "gfx125?", "<8 x float>;<16 x half>"},

    {"update.dpp", any, words, "_ _ 255 15 15"},
    {"mov.dpp", any, "i32", "_ 255 15 15"},
    {"mov.dpp8", from10, "i32", "_ 16777215"},
    {"permlane{16,x16}", from10, words, "_ _ 4294967295 4294967295"},
    {"permlane64", "gfx{11??,120?}", words},
    {"permlane{16,x16}.var", "gfx12??"},
    {"{readlane,writelane}", any, "i32|float|i64|<2 x half>"},
    {"ds.{permute,bpermute}"},
    {"ds.swizzle", any, "", "_ 32767"},
    {"wave.reduce.{umin,umax,min,max,add,sub,and,or,xor}", any, "i32|i64"},
    {"{wqm,softwqm,strict.wwm,strict.wqm}", before1250, "i32|float|<2 x float>"},

    {"{raw,struct}{,.ptr}.buffer.{load,store}", any, bufferData},
    {"raw.ptr.buffer.{load,store}", any, bufferData},
    {"{raw,struct}{,.ptr}.buffer.{load,store}.format", graphics, texels},
    {"{raw,struct}{,.ptr}.tbuffer.{load,store}", graphics, texels},
    {"{raw,struct}{,.ptr}.buffer.atomic.{swap,add,sub,[su]min,[su]max,and,or,xor,inc,dec,cmpswap}", any, "i32|i64"},
    {"{raw,struct}{,.ptr}.buffer.atomic.fadd", "gfx{90a,942,950,12??}", "float|<2 x half>"},
    {"{raw,struct}{,.ptr}.atomic.buffer.load", any, "i32|<2 x i32>"},
    {"s.buffer.load", any, "i32|float|<2 x i32>|<3 x i32>|<4 x float>|<8 x i32>"},
    {"image.{load,load.mip}.?d", graphics, "<4 x float>;i32;<8 x i32>", "=15"},
    {"image.load.{2d,2darray,2dmsaa,cube}", graphics, "<2 x float>;i32;<8 x i32>", "=5"},
    {"image.store{,.mip}.?d", graphics, "<4 x float>;i32;<8 x i32>", "_ =15"},
    {"image.atomic.{swap,add,sub,[su]min,[su]max,and,or,xor,cmpswap}.?d", graphics, "i32;i32;<8 x i32>"},
    {"image.sample{,.l,.lz,.c,.c.lz,.o,.cl}.{1d,2d,3d,cube,2darray}", graphics, "<4 x float>;float;<8 x i32>;<4 x i32>", "=15"},
    {"image.sample{.b,.d,.c.d,.b.cl,.d.o}.?d", graphics, "<3 x float>;float;float;<8 x i32>;<4 x i32>", "=7"},
    {"image.sample{,.l}.?d", "gfx{90[02469c],1[01]??,120?}", "<4 x half>;half;<8 x i32>;<4 x i32>", "=15"},
    {"image.gather4{,.l,.lz,.c,.o}.2d", graphics, "<4 x float>;float;<8 x i32>;<4 x i32>", "=1"},
    {"global.load.lds", "gfx{90a,942,950,103?}", "", "_ _ =4 1023"},
    {"ds.read.tr16.b64", "gfx950", "<4 x i16>|<4 x half>"},
    {"ds.{append,consume}", any, "ptr addrspace(3)"},
    {"{is.shared,is.private}"},

    {"s.{nop,sleep}", any, "", "7"},
    {"s.setprio", any, "", "3"},
    {"{wave.barrier,s.getpc,wavefrontsize}"},
    {"{sched.barrier,sched.group.barrier}", any, "", "255 3 1"},
    {"iglp.opt", "gfx{90a,942,950}", "", "1"},
    {"s.memtime", "gfx{8,9,10}??"},
    {"s.bitreplicate", from9, "", "4294967295"},
    {"s.{quadmask,wqm}", any, "i32|i64", "4294967295"},
    {"{workitem,workgroup}.id.?"},
    {"{dispatch.ptr,dispatch.id,implicitarg.ptr,queue.ptr}"},
};

constexpr IntrinsicFamily pixelShaderOnly[] = {
    {"{kill,wqm.demote,wqm.vote,ps.live,live.mask}"},
    {"{kill,wqm.demote}"},
    {"exp", any, "float", "7 15"},
    {"interp.{p1,mov}", "gfx{8,9,10}??", "", "2 3 15 0"},
    {"lds.param.load", from11, "", "3 15 0"},
    {"interp.inreg.p{10,2}", from11},
};
// clang-format on

} // namespace

IntrinsicFamilies amdgpuFamilies() { return {runnable, compileOnly, pixelShaderOnly}; }

} // namespace lanefuzz::programs
