! Runs the commands that follow this code. It knows no address of the console's:
! players/dreamcast/list.hpp defines the commands, and the host chooses every address and value.
! It is position-independent, and uses the loader's stack only to keep the loader's registers.
!
! r8 is the place in the list. A command's arguments are in r4, r5 and r6, and the length of its
! payload in r7. r9 is the file that the loader last opened.
	.text
	.global	_start
_start:	sts.l	pr,@-r15
	mov.l	r8,@-r15
	mov.l	r9,@-r15
	mova	list,r0
	mov	r0,r8
next:	mov.l	@r8+,r1
	mov.l	@r8+,r4
	mov.l	@r8+,r5
	mov.l	@r8+,r6
	mov.l	@r8+,r7
	mova	operations,r0
	mov.b	@(r0,r1),r1
	extu.b	r1,r1
	add	r1,r0
	jsr	@r0
	nop
	bra	next
	nop

	.balign	4
operations:
	.irp	name, leave, write, fill, copy, store_half, store_byte, wait, send, when, transmit, halt, call_loader
	.byte	\name - operations
	.endr
	.balign	2

leave:	mov.l	@r15+,r9
	mov.l	@r15+,r8
	lds.l	@r15+,pr
	rts
	nop

write:	mov.l	@r8+,r0
	mov.l	r0,@r4
	dt	r7
	bf/s	write
	add	#4,r4
	rts
	nop

fill:	mov.l	r6,@r4
	dt	r5
	bf/s	fill
	add	#4,r4
	rts
	nop

copy:	mov.l	@r6+,r0
	mov.l	r0,@r4
	dt	r5
	bf/s	copy
	add	#4,r4
	rts
	nop

store_half:
	rts
	mov.w	r5,@r4

store_byte:
	rts
	mov.b	r5,@r4

wait:	mov.l	@r4,r0
	and	r5,r0
	cmp/eq	r5,r0
	bf	wait
	rts
	nop

send:	mov	#8,r1
	mov	r4,r2
1:	mov.l	@r8+,r0
	mov.l	r0,@r2
	dt	r1
	bf/s	1b
	add	#4,r2
	pref	@r4
	add	#-8,r7
	tst	r7,r7
	bf	send
	rts
	nop

when:	mov.l	@r4,r0
	and	r5,r0
	cmp/eq	r6,r0
	bt	1f
	shll2	r7
	add	r7,r8
1:	rts
	nop

! The SH-4's own serial port has its status at 0x10, and takes a byte at 0xc.
transmit:
	mov.w	@(0x10,r6),r0
	tst	#0x20,r0
	bt	transmit
	mov.b	@r4+,r0
	mov.b	r0,@(0xc,r6)
	mov.w	@(0x10,r6),r0
	and	#0x9f,r0
	mov.w	r0,@(0x10,r6)
	dt	r5
	bf	transmit
	rts
	nop

halt:	bra	halt
	nop

! The payload is the address of the loader's entry, and then the call's first argument. Where that
! is -1 the open file stands in for it, and otherwise the result is the open file.
call_loader:
	mov.l	@r8+,r1
	mov.l	@r1,r1
	mov	r6,r7
	mov	r5,r6
	mov.l	@r8+,r0
	cmp/eq	#-1,r0
	bf	1f
	jmp	@r1
	mov	r9,r5
1:	sts.l	pr,@-r15
	jsr	@r1
	mov	r0,r5
	lds.l	@r15+,pr
	rts
	mov	r0,r9

	.balign	4
list:
