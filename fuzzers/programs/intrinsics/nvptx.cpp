#include "fuzzers/programs/intrinsics/families.h"

namespace lanefuzz::programs {
namespace {

constexpr llvm::StringRef any = "*";
constexpr llvm::StringRef from80 = "sm_{8,9,1}*";
constexpr llvm::StringRef from89 = "sm_{89,9*,1*}";
constexpr llvm::StringRef from90 = "sm_{9,1}*";
constexpr llvm::StringRef from100 = "sm_1*";

// clang-format off
constexpr IntrinsicFamily runnable[] = {
    {"prmt"},
    {"prmt", any, "", "_ _ 65535"},
    {"prmt.*"},
    {"{mul24,mulhi,sad}.*"},
    {"idp?a.*"},
    {"{bmsk,sext,zext}.*"},
    {"fsh?.clamp", any, "i32"},
    {"flo.?", any, "i32|i64"},
    {"{add,mul,fma,div,rcp,sqrt}.r[nzmp].{f,d,ftz.f}"},
    {"{floor,ceil,trunc,saturate,fmin,fmax}.{f,d,ftz.f}"},
    {"{d2f,d2i,d2ui,d2ll,d2ull,f2i,f2ui,f2ll,f2ull}.*"},
    {"{i2d,i2f,ui2d,ui2f,ll2d,ll2f,ull2d,ull2f,lohi}.*"},
};

constexpr IntrinsicFamily compileOnly[] = {
    {"{sin,cos,lg2,rsqrt,sqrt,div,rcp}.approx.{f,ftz.f}"},
    {"{div.full*,round.*,sqrt.f,fns,f2h.*}"},
    {"fma.rn.{f16,f16x2,ftz.f16,ftz.f16x2,sat.f16,sat.f16x2}"},
    {"{fma.rn.relu.*,fma.rn.bf16*,neg.bf16*}", from80},
    {"f{min,max}.{,nan.}{f16,f16x2,bf16,bf16x2}", from80},
    {"f{min,max}.{,ftz.}{,nan.}xorsign.abs.{f,f16,f16x2}", from90},
    {"{f2bf16,f2f16,ff2bf16x2,ff2f16x2}.r[nz]*", from80},
    {"f2tf32.rna*", from90},
    {"{ff.to.e[45]m?x2.rn*,f16x2.to.e[45]m?x2.*,e[45]m?x2.to.f16x2.*}", from89},
    {"{ff.to.*,e[23]m?x2.to.*,ue8m0x2.to.*}", "sm_1[02]0a"},

    {"shfl.sync.*", any, "", "=4294967295"},
    {"{vote.*.sync,match.*.sync.*}", any, "", "=4294967295"},
    {"redux.sync.{add,and,or,xor,min,max,umin,umax}", from80, "", "_ =4294967295"},
    {"elect.sync", from90, "", "=4294967295"},
    {"{activemask,nanosleep,membar.*}"},
    {"read.ptx.sreg.{tid.[xyz],ntid.[xyz],ctaid.[xyz],nctaid.[xyz],warpsize,laneid,lanemask.*,warpid,smid,clock*,globaltimer}"},
    {"{read.ptx.sreg.*cluster*[xyzk],is_explicit_cluster,barrier.cluster.*,fence.sc.cluster,griddepcontrol.*}", from90},
    {"{mapa,getctarank,isspacep.shared.cluster}", from90},
    {"isspacep.{const,global,local,shared}"},
    {"ldu.global.i", any, "i8;ptr addrspace(1)|i32;ptr addrspace(1)|i64;ptr|<2 x i16>;ptr addrspace(1)|<4 x i8>;ptr addrspace(1)|<4 x i32>;ptr addrspace(1)", "_ =16"},
    {"ldu.global.f", any, "float;ptr addrspace(1)|half;ptr addrspace(1)|<2 x half>;ptr addrspace(1)|<2 x float>;ptr|<2 x double>;ptr addrspace(1)", "_ =16"},
    {"atomic.{add,and,or,xor,min,max,exch,cas}.gen.i.*", any, "i32;ptr|i64;ptr"},
    {"atomic.add.gen.f.*", any, "float;ptr|double;ptr"},
    {"{prefetch.L?,prefetch.global.*,prefetch.local.*,prefetchu.L1}", from90},

    {"{cp.async.c?.shared.global.*[468],cp.async.commit.group,cp.async.wait.*,cp.async.mbarrier.*}", from80},
    {"mbarrier.{init,inval,arrive,arrive.drop,arrive.noComplete,test.wait,pending.count}{,.shared}", from80},
    {"{cp.async.bulk.*.group*,fence.proxy.a*}", from90},
    {"cp.async.bulk.{prefetch.L2,shared.cta.to.global,tensor.prefetch.tile.?d,tensor.s2g.tile.?d,tensor.reduce.*.tile.?d}", from90},
    {"wgmma.*", "sm_90a"},
    {"ldmatrix.sync.aligned.m8n8.*b16", any, "ptr|ptr addrspace(3)"},
    {"stmatrix.sync.aligned.m8n8.*", from90, "ptr|ptr addrspace(3)"},
    {"wmma.m{16n16,32n8,8n32}k16.{load,store}.*.{f16,f32,s8,u8,s32}*", any, "ptr|ptr addrspace(1)|ptr addrspace(3)"},
    {"wmma.m{16n16,32n8,8n32}k16.mma.*.{f16,f32,s8,u8}", any},
    {"wmma.{m16n16k8,m8n8k4}.*", from80, "ptr|ptr addrspace(1)"},
    {"mma.m16n8k{8,16}.row.col.{f16.f16,f32.f32,bf16,s8,u8,satfinite.?8}", from80},
    {"tcgen05.{ld,st}.*.x[1248]", "sm_100a"},
    {"tcgen05.{fence,wait,alloc,dealloc,relinq,shift}.*", "sm_100a"},
    {"clusterlaunchcontrol.query_cancel.*", from100},

    {"{tex,tld4}.unified.*"},
    {"suld.*"},
    {"sust.*"},
    {"{txq,suq,istypep}.*"},
};
// clang-format on

} // namespace

IntrinsicFamilies nvptxFamilies() { return {runnable, compileOnly}; }

} // namespace lanefuzz::programs
