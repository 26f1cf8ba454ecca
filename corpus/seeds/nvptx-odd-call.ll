; RUN: llc -mtriple=nvptx64-nvidia-cuda -mcpu=sm_80 -mattr=+ptx85 < %s

; An aggregate with a three-element vector crosses a call both ways.
define i32 @caller(<3 x i16> %colour, i8 %tag) {
entry:
  %with.colour = insertvalue { <3 x i16>, i8 } zeroinitializer, <3 x i16> %colour, 0
  %record = insertvalue { <3 x i16>, i8 } %with.colour, i8 %tag, 1
  %changed = call { <3 x i16>, i8 } @darken({ <3 x i16>, i8 } %record)
  %darker = extractvalue { <3 x i16>, i8 } %changed, 0
  %blue = extractelement <3 x i16> %darker, i32 2
  %result = sext i16 %blue to i32
  ret i32 %result
}

define { <3 x i16>, i8 } @darken({ <3 x i16>, i8 } %record) {
entry:
  %colour = extractvalue { <3 x i16>, i8 } %record, 0
  %half = ashr <3 x i16> %colour, <i16 1, i16 1, i16 8>
  %result = insertvalue { <3 x i16>, i8 } %record, <3 x i16> %half, 0
  ret { <3 x i16>, i8 } %result
}
