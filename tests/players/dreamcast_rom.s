! Stands in for the console's boot ROM in MAME: it copies the program from byte 0x100 to 0x8c010000,
! and calls it. With DCLOAD defined it also stands in for dcload, whose calls it only writes down:
! 0x8c000000 is 1 once the program has returned, 0x8c000004 ends the calls, and they follow from there.
	.text
	mov.l	stack,r15
	mov.l	from,r1
	mov.l	to,r2
	mov.l	count,r3
1:	mov.l	@r1+,r0
	mov.l	r0,@r2
	dt	r3
	bf/s	1b
	add	#4,r2
	mov.l	notes,r8
	mov	r8,r0
	add	#8,r0
	mov.l	r0,@(4,r8)
	.ifdef	DCLOAD
	mov.l	magic_at,r1
	mov.l	magic,r0
	mov.l	r0,@r1
	mova	dcload,r0
	mov.l	r0,@(4,r1)
	.endif
	mov.l	to,r2
	jsr	@r2
	nop
	mov	#1,r0
	mov.l	r0,@r8
2:	bra	2b
	nop

	.balign	4
dcload:	mov.l	notes,r1
	mov.l	@(4,r1),r2
	mov.l	r4,@r2
	mov.l	r5,@(4,r2)
	mov.l	r6,@(8,r2)
	mov.l	r7,@(12,r2)
	add	#16,r2
	mov.l	r2,@(4,r1)
	rts
	mov	#7,r0		! the number of any file that is opened

	.balign	4
stack:	.long	0x8c00f400
from:	.long	0xa0000100
to:	.long	0x8c010000
count:	.long	0x7ffc0
notes:	.long	0x8c000000
magic_at:
	.long	0x8c004004
magic:	.long	0xdeadbeef
