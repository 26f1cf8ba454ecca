#include "fuzzers/programs/intrinsics/families.h"

namespace lanefuzz::programs {
namespace {

/// The GPUs that have an instruction, and the PTX version that it needs beyond their own.
struct Since {
  llvm::StringRef gpus;
  unsigned ptx = 0;

  constexpr Since withPtx(unsigned version) const { return {gpus, version}; }
};

constexpr Since any{"*"};
constexpr Since from80{"sm_{8,9,1}*"};
constexpr Since from86{"sm_{8[6-9],9*,1*}"};
constexpr Since from89{"sm_{89,9*,1*}"};
constexpr Since from90{"sm_{9,1}*"};
constexpr Since from100{"sm_1*"};
constexpr Since only90a{"sm_90a"};
constexpr Since only100a{"sm_100a"};
constexpr Since only120a{"sm_120a"};
constexpr Since blackwell{"sm_1[02]0a"};
constexpr Since specific{"sm_{90,100,120}a"};

constexpr IntrinsicFamily row(Since since, llvm::StringRef names, llvm::StringRef overloads = "",
                              llvm::StringRef arguments = "") {
  IntrinsicFamily family{names, since.gpus, overloads, arguments};
  family.ptx = since.ptx;
  return family;
}

constexpr llvm::StringRef fullMask = "=4294967295";
constexpr llvm::StringRef flatOrShared = "ptr|ptr addrspace(3)";
constexpr llvm::StringRef flatOrGlobal = "ptr|ptr addrspace(1)";
constexpr llvm::StringRef globalOrShared = "ptr addrspace(1)|ptr addrspace(3)";
constexpr llvm::StringRef anyMemory = "ptr|ptr addrspace(1)|ptr addrspace(3)";

// clang-format off
constexpr IntrinsicFamily runnable[] = {
    row(any, "prmt"),
    row(any, "prmt", "", "_ _ 65535"),
    row(any, "prmt.*"),
    row(any, "prmt.{f4e,b4e}", "", "_ _ 7"),
    row(any, "prmt.{ec?,rc*}", "", "_ 7"),
    row(any, "{mul24,mulhi,sad}.*"),
    row(any, "idp?a.*"),
    row(any.withPtx(76), "{bmsk,sext,zext}.*"),
    row(any, "fsh?.clamp", "i32"),
    row(any, "flo.?", "i32|i64"),
    row(any, "{add,mul,fma,div,rcp,sqrt}.r[nzmp].{f,d,ftz.f}"),
    row(any, "{floor,ceil,trunc,saturate,fmin,fmax}.{f,d,ftz.f}"),
    row(any, "{d2f,d2i,d2ui,d2ll,d2ull,f2i,f2ui,f2ll,f2ull}.*"),
    row(any, "{i2d,i2f,ui2d,ui2f,ll2d,ll2f,ull2d,ull2f,lohi}.*"),
};

constexpr IntrinsicFamily compileOnly[] = {
    row(any, "{sin,cos,lg2,rsqrt,sqrt,div,rcp}.approx.{f,ftz.f}"),
    row(any, "{rsqrt,rcp}.approx.*d"),
    row(any, "{div.full*,round.*,sqrt.f,fns,f2h.*}"),
    row(any, "{add,fma}.r?.{sat,ftz.sat}.f"),
    row(any, "{ex2.approx*,fabs*}", "float"),
    row(any.withPtx(70), "{ex2.approx,fabs*}", "half|<2 x half>"),
    row(from90, "{ex2.approx.ftz,fabs}", "bfloat|<2 x bfloat>"),
    row(any, "fma.rn.{,ftz.}{,sat.}{f16,f16x2}"),
    row(from80, "{fma.rn.relu.*,fma.rn.ftz.relu.f*,fma.rn.bf16*,neg.bf16*}"),
    row(from80, "f{min,max}.{,nan.}{f16,f16x2,bf16,bf16x2}"),
    row(from80, "f{min,max}.{nan.f,ftz.nan.f*,ftz.f16*}"),
    row(from86.withPtx(72), "f{min,max}.{,ftz.}{,nan.}xorsign.abs.{f,f16,f16x2}"),
    row(from86.withPtx(72), "f{min,max}.{,nan.}xorsign.abs.bf*"),
    row(from80, "{f2bf16,f2f16,ff2bf16x2,ff2f16x2}.r[nz]{,.relu}"),
    row(from80.withPtx(81), "{f2bf16.r[nz]*,f2f16.r[nz]*,ff2*16x2.r[nz]*,f2tf32.rna*}"),
    row(from90, "f2tf32.r[nz]{,.relu}"),
    row(from100, "f2tf32.*"),
    row(from89.withPtx(81), "{ff.to.e[45]m?x2.rn*,f16x2.to.e[45]m?x2.*,e[45]m?x2.to.f16x2.*}"),
    row(blackwell, "{ff.to.*,e[23]m?x2.to.*,ue8m0x2.to.*,bf16x2.to.ue8*}"),
    row(only100a.withPtx(87), "{f32x4.to.*,ff2*.rs*}"),

    row(any, "shfl.sync.*", "", fullMask),
    row(any, "{vote.*.sync,match.*.sync.*}", "", fullMask),
    row(from80, "redux.sync.{add,and,or,xor,min,max,umin,umax}", "", "_ =4294967295"),
    row(only100a, "redux.sync.f*", "", "_ =4294967295"),
    row(from90.withPtx(80), "elect.sync", "", fullMask),
    row(any, "barrier.cta.{sync,arrive,red}*.count", "", "<16 =64"),
    row(any, "barrier.cta.{sync,red}*.all", "", "15"),
    row(any, "{activemask,nanosleep,membar.*}"),
    row(any, "pm.event.mask", "", "65535"),
    row(any, "read.ptx.sreg.{tid.[xyz],ntid.[xyz],ctaid.[xyz],nctaid.[xyz],warpsize,laneid,lanemask.*}"),
    row(any, "read.ptx.sreg.{warpid,nwarpid,smid,nsmid,gridid,clock*,globaltimer*,pm?,envreg?,total_*,dynamic_*}"),
    row(from90, "{read.ptx.sreg.*cluster*[xyzk],is_explicit_cluster,fence.sc.cluster,griddepcontrol.*}"),
    row(from90, "barrier.cluster.{arrive,wait}{,.aligned}"),
    row(from90.withPtx(80), "{barrier.cluster.arrive.relaxed*,fence.proxy.async,fence.proxy.async.*,fence.mbarrier*}"),
    row(any.withPtx(75), "fence.proxy.alias"),
    row(from90.withPtx(83), "fence.proxy.tensormap*", "", "_ =128"),
    row(from90.withPtx(86), "fence.*sync_restrict*"),
    row(from90, "{mapa*,getctarank*,isspacep.shared.cluster}"),
    row(specific, "setmaxnreg.*", "", "=96"),

    row(any, "isspacep.{const,global,local,shared}"),
    row(any, "ldu.global.i", "i8;ptr addrspace(1)|i16;ptr|i32;ptr addrspace(1)|i64;ptr|<2 x i16>;ptr addrspace(1)|<4 x i8>;ptr addrspace(1)|<2 x i8>;ptr addrspace(1)|<4 x i16>;ptr addrspace(1)|<4 x i32>;ptr addrspace(1)|<2 x i64>;ptr addrspace(1)", "_ =16"),
    row(any, "ldu.global.f", "float;ptr addrspace(1)|double;ptr|half;ptr addrspace(1)|<2 x half>;ptr addrspace(1)|<2 x float>;ptr|<4 x float>;ptr addrspace(1)|<2 x double>;ptr addrspace(1)", "_ =16"),
    row(any, "ldu.global.p", "ptr;ptr addrspace(1)", "_ =8"),
    row(any, "atomic.{add,and,or,xor,min,max,exch,cas}.gen.i.*", "i32;ptr|i64;ptr"),
    row(any, "atomic.{inc,dec}.gen.i.*", "i32;ptr"),
    row(any, "atomic.add.gen.f.*", "float;ptr|double;ptr"),
    row(from90.withPtx(80), "{prefetch.L?,prefetch.global.*,prefetch.local.*,prefetchu.L1}"),
    row(from90.withPtx(80), "prefetch.tensormap", "ptr|ptr addrspace(4)"),
    row(from80.withPtx(74), "{applypriority,discard}.*", "", "_ =128"),
    row(from100, "st.bulk*", "", "_ =64 =0"),

    row(from80, "{cp.async.c?.shared.global.*[468],cp.async.commit.group,cp.async.wait.*,cp.async.mbarrier.*}"),
    row(from80, "cp.async.c?.shared.global.*.s", "", "_ _ <4"),
    row(from80, "mbarrier.{init,inval,arrive,arrive.drop,arrive.noComplete,arrive.drop.noComplete,pending.count}{,.shared}"),
    row(from90, "mbarrier.test.wait{,.shared}"), // ptxas 13.0 crashes on it for sm_80.
    row(from90.withPtx(80), "mbarrier.{arrive,arrive.drop,arrive.expect.tx,arrive.drop.expect.tx,expect.tx,complete.tx}.scope.*"),
    row(from90.withPtx(80), "mbarrier.{test,try}.wait{,.parity}.scope.*"),
    row(from90.withPtx(86), "mbarrier.*{relaxed,tl}.scope.*"),
    row(from90.withPtx(80), "cp.async.bulk.*.group*"),
    row(from90.withPtx(80), "cp.async.bulk.prefetch.L2", "", "_ =32"),
    row(from90.withPtx(80), "cp.async.bulk.shared.cta.to.global", "", "_ _ =32"),
    row(from90.withPtx(80), "cp.async.bulk.{shared.cta.to.cluster,global.to.shared.cluster}", "", "_ _ _ =32"),
    row(from90.withPtx(86), "cp.async.bulk.global.to.shared.cta", "", "_ _ _ =32"),
    row(from100, "cp.async.bulk.shared.cta.to.global.bytemask", "", "_ _ =32"),
    row(from90.withPtx(80), "cp.async.bulk.tensor.{prefetch,s2g,reduce.*}.{tile,im2col}.?d"),
    row(from90.withPtx(80), "cp.async.bulk.tensor.g2s.{tile,im2col}.?d", "", "... =0"),
    row(from90.withPtx(86), "cp.async.bulk.tensor.g2s.cta.{tile,im2col}.?d"),
    row(only100a, "cp.async.bulk.tensor.{g2s,prefetch,s2g}*"),
    row(specific.withPtx(83), "tensormap.replace.{global.address,rank}", globalOrShared),
    row(specific.withPtx(83), "tensormap.replace.{*.stride,*.dim}", globalOrShared, "_ 4"),
    row(specific.withPtx(83), "tensormap.replace.elemtype", globalOrShared, "_ 12"),
    row(specific.withPtx(83), "tensormap.replace.{interleave.layout,fill.mode}", globalOrShared),
    row(specific.withPtx(83), "tensormap.replace.swizzle.mode", globalOrShared, "_ 3"),
    row(blackwell.withPtx(87), "tensormap.replace.{elemtype,swizzle.atomicity}", globalOrShared),

    row(only90a, "wgmma.*"),
    row(any.withPtx(65), "ldmatrix.sync.aligned.m8n8.*b16", flatOrShared),
    row(from90, "stmatrix.sync.aligned.m8n8.*", flatOrShared),
    row(blackwell, "{ld,st}matrix.sync.aligned.*b8*", flatOrShared),
    row(any, "wmma.m{16n16,32n8,8n32}k16.{load,store}.*.{f16,f32,s8,u8,s32}*", anyMemory),
    row(any, "wmma.m{16n16,32n8,8n32}k16.mma.*.{f16,f32,s8,u8}"),
    row(from80, "wmma.*.bf16*", anyMemory),
    row(from80, "wmma.{m16n16k8.*,m8n8k4.*}", flatOrGlobal),
    row(any, "wmma.{m8n8k32.*,m8n8k128.load*,m8n8k128.store*,m8n8k128.mma.xor*}", anyMemory),
    row(any.withPtx(65), "mma.{m8n8k4.*.f16,m8n8k4.*.f32,m8n8k16.*,m8n8k32.*}"),
    row(from80, "mma.{m16n8k4.*tf32,m16n8k8.*tf32,m8n8k4.*f64,xor.popc.*}"),
    row(from80, "mma.m16n8k{8,16}.row.col.{f16.f16,f32.f32,bf16,s8,u8,satfinite.?8}"),
    row(from80, "mma.m16n8k{32,64}.row.col.{,satfinite.}[su][48]*"),
    row(from90, "mma.{m16n8k*.f64,and.popc.*}"),
    row(from89.withPtx(87), "mma.m16n8k{16,32}.row.col.f??.e[45]m?.e[45]m?.f??"),
    row(from80.withPtx(71), "mma.sp.m16n8k*.col.{bf16,tf32,f16.f16,f32.f32,[su][48]*,satfinite.*}"),
    row(from80.withPtx(85), "mma.sp.ordered.metadata.m16n8k*.col.{bf16,tf32,f16.f16,f32.f32,[su][48]*,satfinite.*}"),
    row(only120a, "mma.*kind.f8f6f4*"),
    row(only120a.withPtx(88), "mma.block.scale.*", "", "... =0 =0 _ =0 =0"),
    row(only100a, "tcgen05.{ld,st}.*.x{1,2,4,8,16}"),
    row(only100a, "tcgen05.{fence,wait,relinq,shift,commit,cp}.*"),
    row(only100a, "tcgen05.{alloc,dealloc}.*", "", "_ =32"),
    row(only100a.withPtx(88), "tcgen05.mma.{,sp.}{shared,tensor}", "", "... 3 =1 3"),
    row(only100a.withPtx(88), "tcgen05.mma.ws.*"),
    row(from100, "clusterlaunchcontrol.{query_cancel.*,try_cancel.async.shared}"),
    row(blackwell, "clusterlaunchcontrol.try_cancel.*"),

    row(any, "{tex,tld4}.unified.*", "", "texture"),
    row(any, "txq.*", "", "texture"),
    row(any, "suld.*", "", "surface"),
    row(any, "sust.*", "", "surface"),
    row(any, "suq.*", "", "surface"),
    row(any, "istypep.*", "", "texture"),
    row(any, "istypep.*", "", "surface"),
};
// clang-format on

} // namespace

IntrinsicFamilies nvptxFamilies() { return {runnable, compileOnly}; }

} // namespace lanefuzz::programs
