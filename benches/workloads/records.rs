//! Records, `match` and early exits: random orders change accounts that are kept in a hash table.

const BUCKETS: usize = 1024;
const ORDERS: usize = 4_000_000;

const DEPOSIT: i64 = 0;
const WITHDRAW: i64 = 1;
const INTEREST: i64 = 2;
const FEE: i64 = 3;
const FREEZE: i64 = 4;
const THAW: i64 = 5;
const AUDIT: i64 = 6;

struct Account {
    number: i64,
    balance: i64,
    is_frozen: bool,
    next: Option<usize>,
}

struct Bank {
    accounts: Vec<Account>,
    buckets: [Option<usize>; BUCKETS],
}

impl Bank {
    /// The account with this number, which is opened if there is none.
    fn find(&mut self, number: i64) -> &mut Account {
        let bucket = &mut self.buckets[number as usize % BUCKETS];
        let mut each = *bucket;
        while let Some(index) = each {
            if self.accounts[index].number == number {
                return &mut self.accounts[index];
            }
            each = self.accounts[index].next;
        }
        let index = self.accounts.len();
        let next = bucket.replace(index);
        self.accounts.push(Account { number, balance: 0, is_frozen: false, next });
        &mut self.accounts[index]
    }
}

pub fn main() {
    let mut bank = Bank { accounts: Vec::new(), buckets: [None; BUCKETS] };
    let mut noise = 1;
    let mut sum = 0;
    for _ in 0..ORDERS {
        noise = noise * 16807 % 2147483647;
        let kind = noise % 8;
        let amount = noise % 997;
        let chosen = bank.find(noise % 3989);
        if chosen.is_frozen && kind != THAW {
            continue;
        }
        match kind {
            DEPOSIT => chosen.balance += amount,
            WITHDRAW => {
                if chosen.balance < amount {
                    continue;
                }
                chosen.balance -= amount;
            }
            INTEREST => chosen.balance += chosen.balance % 16,
            FEE => chosen.balance -= chosen.balance % 4,
            FREEZE => chosen.is_frozen = amount < 100,
            THAW => chosen.is_frozen = false,
            AUDIT => sum += chosen.balance,
            _ => chosen.balance = 0,
        }
        sum += 1;
    }
    println!("{sum}");
}
