package main

func main() {
	var cells []int
	println(cells[42])
}
