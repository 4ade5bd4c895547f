fn down(depth: u32) -> u32 {
    let frame = std::hint::black_box([0u8; 200]);
    if depth == 0 { 42 } else { down(depth - 1) + std::hint::black_box(&frame)[0] as u32 }
}

fn main() {
    println!("{}", down(100_000));
}
