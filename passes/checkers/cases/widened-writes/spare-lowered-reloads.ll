; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1150 -O3 < %s

define <2 x i64> @test(ptr %ptr, ptr addrspace(7) %ptr1, ptr addrspace(1) %ptr2, <4 x i64> %a, <3 x i16> %b, <2 x i64> %c, <3 x i16> %d, <3 x i64> %e, <3 x i32> %f, <3 x i16> %g, i1 %cond, <3 x i16> %h, ptr addrspace(1) %ptr3, <4 x i64> %a1, ptr addrspace(1) %ptr4, ptr addrspace(7) %ptr5, ptr addrspace(1) %ptr6, ptr addrspace(7) %ptr7, i32 %b1, <3 x i16> %c1, ptr addrspace(7) %ptr8, ptr addrspace(1) %ptr9, ptr addrspace(1) %ptr10, i16 %d1, ptr %ptr11, ptr addrspace(7) %ptr12, i32 %e1, <3 x i32> %f1, ptr addrspace(1) %ptr13, ptr addrspace(1) %ptr14, <2 x i64> %g1, ptr addrspace(1) %ptr15, <3 x i32> %h1, ptr addrspace(1) %ptr16, <4 x i64> %a2, i32 %b2) #0 {
entry:
  %alloca = alloca [2 x <3 x i16>], align 8, addrspace(5)
  %load = load <3 x i64>, ptr addrspace(7) %ptr8, align 32
  %load1 = load <3 x i64>, ptr %ptr, align 32
  %gep = getelementptr i32, ptr addrspace(5) %alloca, i32 %e1
  store <3 x i16> %d, ptr addrspace(5) %gep, align 8
  %gep1 = getelementptr i32, ptr addrspace(5) %alloca, i32 %b1
  %load2 = load <3 x i16>, ptr addrspace(5) %gep1, align 8
  %load3 = load i16, ptr %ptr, align 2
  %load4 = load <3 x i64>, ptr addrspace(7) %ptr1, align 32
  br i1 %cond, label %bb, label %exit

bb:
  br label %exit

exit:
  %phi = phi <3 x i16> [ %c1, %entry ], [ %h, %bb ]
  %add = add <3 x i16> %b, %g
  %add1 = add <3 x i64> %load4, %load1
  %add2 = add <3 x i32> %f1, %h1
  store ptr addrspace(7) %ptr1, ptr addrspace(1) %ptr3, align 32
  %load5 = load <2 x i64>, ptr addrspace(7) %ptr7, align 16
  store ptr addrspace(7) %ptr12, ptr addrspace(1) %ptr6, align 32
  %load6 = load <3 x i16>, ptr addrspace(7) %ptr5, align 8
  %load7 = load <3 x i64>, ptr %ptr11, align 32
  store i16 %d1, ptr addrspace(1) %ptr10, align 2
  %xor = xor <3 x i16> %load2, %phi
  %add3 = add <3 x i64> %load, %add1
  %add4 = add <3 x i64> %add3, %e
  %add5 = add <3 x i16> %xor, %load6
  store <3 x i32> zeroinitializer, ptr addrspace(1) %ptr2, align 16
  store <2 x i64> %g1, ptr addrspace(1) %ptr9, align 16
  store <3 x i64> %add4, ptr addrspace(1) %ptr14, align 32
  store <4 x i64> %a1, ptr addrspace(1) %ptr13, align 32
  store <3 x i16> %add5, ptr addrspace(1) %ptr2, align 8
  store i16 %load3, ptr addrspace(1) %ptr2, align 2
  store <3 x i32> %f, ptr addrspace(1) %ptr16, align 16
  store <3 x i16> %add, ptr addrspace(1) %ptr2, align 8
  %gep2 = getelementptr i8, ptr addrspace(1) %ptr2, i32 %b2
  store <4 x i64> %a2, ptr addrspace(1) %gep2, align 32
  store <3 x i32> %add2, ptr addrspace(1) %ptr15, align 16
  store <3 x i64> %load7, ptr addrspace(1) %ptr4, align 32
  ret <2 x i64> %load5
}

attributes #0 = { "amdgpu-waves-per-eu"="16" }
